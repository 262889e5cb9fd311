//// webgl2 vertex target=glsl140: ES 3.00 needs GLSL 1.50
//< error[target-too-old]: GLSL 140 cannot express a GLSL ES 3.00 shader; choose glsl150 or later
#version 300 es
void main() {}

//// webgl1 fragment WEBGL_blend_func_extended target=glsl120: a second source needs GLSL 1.30
#extension GL_EXT_blend_func_extended : enable
void main() { gl_SecondaryFragColorEXT = vec4(1); }
//            ^~~~~~~~~~~~~~~~~~~~~~~~ error[target-lacks-dual-source]: GLSL 120 has no dual-source blending, which 'gl_SecondaryFragColorEXT' needs; choose glsl130 or later

//// webgl1 vertex target=glsl330: a branch for each of too many samplers
uniform sampler2D images[1000000];
uniform int n;
void main() { gl_Position = texture2D(images[n], vec2(0)); }
//                                          ^ error[sampler-array-too-long]: a branch for each sampler that the index at '[' can pick would make the code too large; shorten the array

//// webgl2 vertex target=hlsl: Direct3D has 32 input registers
//< error[hlsl-limit]: HLSL output has room for at most 32 attributes
#version 300 es
in mat4 a, b, c, d, e, f, g, h, i;
void main() { gl_Position = (a * b * c * d * e * f * g * h * i)[0]; }

//// webgl1 fragment target=hlsl: and 16 sampler slots
uniform sampler2D images[17];
//                ^~~~~~ warning[hlsl-slots]: the code uses 17 samplers, and Direct3D 11 has 16; it needs Shader Model 5.1
void main() { for (int i = 0; i < 17; i++) gl_FragColor += texture2D(images[i], vec2(0)); }

//// webgl2 fragment MAX_DRAW_BUFFERS=16 target=hlsl: and 8 targets
#version 300 es
layout(location = 8) out highp vec4 color;
//                                  ^~~~~ error[hlsl-targets]: Direct3D has no target for the output 'color': it has 8, or only one when blending takes two sources
void main() { color = vec4(1); }

//// webgl1 fragment target=hlsl: a fragment shader needs every varying that it reads
//< error[hlsl-varyings]: the varyings need more than the 31 registers that Direct3D has for them
varying highp vec4 many[40];
void main() { gl_FragColor = many[39]; }

//// webgl1 vertex target=hlsl: a vertex shader's may go unread
//< warning[hlsl-varyings-left-out]: the varyings need more than 31 Direct3D registers, so some are left out until a link chooses among them
varying vec4 many[40];
void main() { many[39] = vec4(1); }

//// webgl2 fragment MAX_PROGRAM_TEXEL_OFFSET=15 target=hlsl: lookups that Direct3D does differently, or not at all
#version 300 es
precision highp float;
uniform sampler2D image;
out vec4 color;
void main() {
  color = textureOffset(image, vec2(0), ivec2(8));
//        ^~~~~~~~~~~~~ error[hlsl-texel-offset]: Direct3D takes texel offsets from -8 to 7 only, and that of 'textureOffset' is outside
}

//// webgl2 fragment target=hlsl: FXC takes no gradient in this loop, and has no room for this array
#version 300 es
precision highp float;
uniform sampler2D image;
out vec4 color;
void main() {
  float table[5000];
//      ^~~~~ warning[hlsl-model-limit]: the code needs 5000 temporary registers for its arrays, and Shader Model 5 has 4096
  while (color.x < gl_FragCoord.x) color += texture(image, color.xy) * table[int(color.y)];
//                                          ^~~~~~~ warning[hlsl-divergent-gradient]: pixels may leave the loop around 'texture' at different times, so Direct3D takes its gradients as zero
}

//// webgl2 vertex target=hlsl: only neighbouring pixels can steer a cube's comparison to a level
#version 300 es
uniform highp samplerCubeShadow shadow;
void main() { gl_PointSize = textureGrad(shadow, vec4(1), vec3(1), vec3(1)); }
//                           ^~~~~~~~~~~ warning[hlsl-shadow-level]: Direct3D gives a vertex shader only the base level of a shadow cube map, whatever the gradients

//// webgl2 vertex target=essl: macros make a short source into more code than any driver should see
//< error[code-too-large]: the translated code would pass 64 MiB
#define LONG_NAME x@repeat(200)x@end
#define MANY @repeat(1000)LONG_NAME++;@end
varying float LONG_NAME;
void main() { @repeat(340) MANY@end }

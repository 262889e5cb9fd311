//// webgl1 fragment target=wgsl: WebGPU has 16 textures in a stage
uniform sampler2D images[17];
//                ^~~~~~ error[wgsl-limit]: WGSL output has room for at most 16 textures in a stage
void main() { for (int i = 0; i < 17; i++) gl_FragColor += texture2D(images[i], vec2(0)); }

//// webgl2 vertex target=wgsl: a device may have more attributes than the default
//< warning[wgsl-device-limit]: the code needs a device whose maxVertexAttributes is 20; WebGPU's default is 16
#version 300 es
in mat4 a, b, c, d, e;
void main() { gl_Position = (a * b * c * d * e)[0]; }

//// webgl2 fragment target=wgsl: and more varyings and buffers; gl_FrontFacing takes a location
//< warning[wgsl-device-limit]: the code needs a device whose maxUniformBuffersPerShaderStage is 13; WebGPU's default is 12
//< warning[wgsl-device-limit]: the code needs a device whose maxInterStageShaderVariables is 17; WebGPU's default is 16
#version 300 es
precision highp float;
in vec4 many[16];
uniform Item { vec4 v; } items[13];
out vec4 color;
void main() { color = gl_FrontFacing ? many[15] : items[0].v; }

//// webgl2 fragment MAX_DRAW_BUFFERS=16 target=wgsl: there are 8 targets
#version 300 es
layout(location = 8) out highp vec4 color;
//                                  ^~~~~ error[wgsl-targets]: WebGPU has no target for this output: it has 8, or only one when blending takes two sources
void main() { color = vec4(1); }

//// webgl1 fragment target=wgsl: a fragment shader needs every varying that it reads
//< error[wgsl-varyings]: the varyings need more than the 28 locations that WGSL output has for them
varying highp vec4 many[29];
void main() { gl_FragColor = many[28]; }

//// webgl1 vertex target=wgsl: a vertex shader's may go unread
//< warning[wgsl-varyings-left-out]: the varyings need more than 28 WGSL locations, so some are left out until a link chooses among them
//< warning[wgsl-device-limit]: the code needs a device whose maxInterStageShaderVariables is 28; WebGPU's default is 16
varying vec4 many[29];
void main() { many[28] = vec4(1); }

//// webgl2 fragment MAX_PROGRAM_TEXEL_OFFSET=15 target=wgsl: an offset has four bits
#version 300 es
uniform sampler2D image;
out highp vec4 color;
void main() { color = textureOffset(image, vec2(0), ivec2(8)); }
//                    ^~~~~~~~~~~~~ error[wgsl-texel-offset]: WGSL takes texel offsets from -8 to 7 only

//// webgl2 vertex target=wgsl: no code can load a cube's depths
#version 300 es
uniform highp samplerCubeShadow shadow;
void main() { gl_Position = vec4(textureGrad(shadow, vec4(1), vec3(1), vec3(1))); }
//                               ^~~~~~~~~~~ warning[wgsl-shadow-level]: WebGPU gives a vertex shader only the base level of a shadow cube map, whatever the gradients

//// webgl2 vertex WEBGL_clip_cull_distance target=wgsl: cull distances
#version 300 es
#extension GL_ANGLE_clip_cull_distance : require
void main() { gl_CullDistance[0] = 1.0; }
//            ^~~~~~~~~~~~~~~ error[wgsl-cull-distance]: WGSL has nothing like 'gl_CullDistance'

//// webgl2 fragment OES_sample_variables target=wgsl: a sample's position
#version 300 es
#extension GL_OES_sample_variables : require
out highp vec2 color;
void main() { color = gl_SamplePosition; }
//                    ^~~~~~~~~~~~~~~~~ error[wgsl-sample-position]: WGSL has nothing like 'gl_SamplePosition'

//// webgl2 fragment OES_shader_multisample_interpolation target=wgsl: interpolation on demand
#version 300 es
#extension GL_OES_shader_multisample_interpolation : require
in highp vec2 uv;
out highp vec2 color;
void main() { color = interpolateAtCentroid(uv); }
//                    ^~~~~~~~~~~~~~~~~~~~~ error[wgsl-interpolate-at]: WGSL has nothing like 'interpolateAtCentroid'; declare the input with 'centroid' or 'sample'

//// webgl1 vertex target=wgsl: nesting that no rewriting removes
uniform bool deeper;
void main() { @repeat(63)if (deeper) { @endgl_PointSize = 1.0;@repeat(63) }@end }
//< warning[wgsl-deep-nesting]: this function nests statements and blocks 128 deep, and Chromium takes 127

//// webgl2 vertex target=spirv: there are 32 input locations
//< error[spirv-limit]: SPIR-V output has room for at most 32 attributes
#version 300 es
in mat4 a, b, c, d, e, f, g, h, i;
void main() { gl_Position = (a * b * c * d * e * f * g * h * i)[0]; }

//// webgl2 vertex WEBGL_clip_cull_distance MAX_COMBINED_CLIP_AND_CULL_DISTANCES_WEBGL=16 target=spirv: and 8 distances
//< error[spirv-limit]: SPIR-V output has room for at most 8 clip and cull distances together
#version 300 es
#extension GL_ANGLE_clip_cull_distance : require
void main() { gl_ClipDistance[4] = gl_CullDistance[3] = 1.0; }

//// webgl2 fragment MAX_DRAW_BUFFERS=16 target=spirv: and 8 attachments
#version 300 es
layout(location = 8) out highp vec4 color;
//                                  ^~~~~ error[spirv-targets]: SPIR-V output has no attachment for this output: it has 8, or only one when blending takes two sources
void main() { color = vec4(1); }

//// webgl1 fragment target=spirv: a fragment shader needs every varying that it reads
//< error[spirv-varyings]: the varyings need more than the 32 locations that SPIR-V output has for them
varying highp vec4 many[40];
void main() { gl_FragColor = many[39]; }

//// webgl1 vertex target=spirv: a vertex shader's may go unread
//< warning[spirv-varyings-left-out]: the varyings need more than 32 locations, so some are left out until a link chooses among them
varying vec4 many[40];
void main() { many[39] = vec4(1); }

//// webgl2 fragment MAX_PROGRAM_TEXEL_OFFSET=15 target=spirv: an offset that a device need not take
#version 300 es
precision highp float;
uniform sampler2D image;
out vec4 color;
void main() { color = textureOffset(image, vec2(0), ivec2(8)); }
//                    ^~~~~~~~~~~~~ error[spirv-texel-offset]: Vulkan promises texel offsets from -8 to 7 only

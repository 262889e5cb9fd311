// The masks have no size in GLSL, an interpolant is no component before 4.40, and a flat varying's ends may differ.
//! glslang-lacks essl essl300 glsl150 glsl330
//! vertex
#version 300 es
#extension GL_OES_shader_multisample_interpolation : require
out vec4 vector, list[2];
out mat2 matrix;
flat sample out float first;
flat out float second;
void main() {}
//! fragment
#version 300 es
#extension GL_OES_shader_multisample_interpolation : require
#extension GL_OES_sample_variables : require
precision highp float;
precision highp int;
uniform int k;
in vec4 vector, list[2];
in mat2 matrix;
flat in float first;
flat sample in float second;
out vec4 color;
void halve(inout int mask[1]) { mask[0] >>= 1; }
void main() {
  int j = k;
  color = vec4(interpolateAtCentroid(vector[1]), interpolateAtSample(list[j++][j++], j++),
               interpolateAtOffset(matrix[k][0], vec2(0.25)), first + second);
  gl_SampleMask = gl_SampleMaskIn;
  halve(gl_SampleMask);
  gl_SampleMask[k] |= gl_SampleMaskIn[k];
}

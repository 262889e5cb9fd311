// Mesa's interpreter lacks these extensions, so only the text is compared.
//! golden essl glsl330 glsl420
//! skip essl essl300 glsl150 glsl330 glsl400 glsl410 glsl420 glsl430 glsl440 glsl450
//! vertex
#version 300 es
#extension GL_OVR_multiview2 : require
#extension GL_NV_shader_noperspective_interpolation : require
#extension GL_OES_shader_multisample_interpolation : require
layout(num_views = 2) in;
noperspective out float linear;
sample out float each;
void main() {
  linear = float(gl_ViewID_OVR);
  each = 1.0;
}
//! fragment
#version 300 es
#extension GL_NV_shader_noperspective_interpolation : require
#extension GL_OES_shader_multisample_interpolation : require
#extension GL_OES_sample_variables : require
#extension GL_EXT_conservative_depth : require
precision highp float;
layout(depth_greater) out float gl_FragDepth;
noperspective in float linear;
sample in float each;
out vec4 color;
void main() {
  color = vec4(gl_SamplePosition, interpolateAtSample(each, gl_SampleID), linear);
  gl_FragDepth = 1.0;
  gl_SampleMask[0] = gl_SampleMaskIn[0] & gl_NumSamples;
}

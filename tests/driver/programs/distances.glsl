//! golden essl glsl330 glsl450
//! vertex
#version 300 es
#extension GL_ANGLE_clip_cull_distance : require
in vec4 position;
uniform float side;
void main() {
  gl_Position = position;
  gl_ClipDistance[0] = 1.0;
  gl_ClipDistance[1] = side;
  gl_CullDistance[0] = 3.0;
}
//! fragment
#version 300 es
#extension GL_EXT_conservative_depth : require
precision highp float;
layout(depth_greater) out float gl_FragDepth;
out vec4 color;
void main() {
  color = vec4(1);
  gl_FragDepth = 1.0;
}
//! set side 2
//! expect 1 1 1 1

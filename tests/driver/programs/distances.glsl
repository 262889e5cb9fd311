//! golden essl glsl330 glsl450
//! skip wgsl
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
precision highp float;
out vec4 color;
void main() { color = vec4(1); }
//! set side 2
//! expect 1 1 1 1

// ES 3.00 lets invariance, centroid and precision differ between the stages.
//! golden essl glsl410 glsl430
//! vertex
#version 300 es
layout(location = 2) in vec4 position;
invariant gl_Position;
invariant out float steady;
centroid out float inside;
flat out int whole;
out struct { lowp float member; } record;
void main() {
  gl_Position = position;
  steady = 1.0;
  inside = 2.0;
  whole = 3;
  record.member = 0.5;
}
//! fragment
#version 300 es
precision mediump float;
in float steady;
in float inside;
flat in int whole;
in struct { float member; } record;
out vec4 color;
void main() { color = vec4(steady, inside, whole, record.member); }
//! expect 1 2 3 0.5

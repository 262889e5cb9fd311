#version 300 es
// A constant diagonal matrix with more columns than rows has zeros in the extra columns.
precision highp float;
uniform vec4 weights;
out vec4 color;
void main() {
  color = vec4(mat4x2(3.0) * weights, mat3x2(2.0) * weights.xyz);
}
//! set weights 1 10 100 1000
//! expect 3 30 2 20

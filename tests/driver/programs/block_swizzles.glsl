#version 300 es
// An index applies to the swizzled value of a block's member.
precision highp float;
uniform Block { vec4 vector; mat2 matrix; };
uniform int k;
out vec4 color;
void main() {
  vec2 copy = vector.zw;
  color = vec4(vector.wzyx[k], (k, +vector.zw)[k], copy[k - 1], matrix[1].yx[k]);
}
//! set vector 1 2 3 4
//! set matrix 5 6 7 8
//! set k 1
//! expect 3 4 3 7

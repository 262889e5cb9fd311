#version 300 es
// An index applies to the swizzled value of a block's member.
precision highp float;
uniform Block { vec4 vector; mat2 matrix; };
uniform int k;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 more;
vec4 member() { return vector; }
float pick(vec2 from) { return from[k]; }
void main() {
  vec2 copy = vector.zw;
  color = vec4(vector.wzyx[k], (k, +vector.zw)[k], copy[k - 1], matrix[1].yx[k]);
  vec4 whole = vector;
  vec2 stepped = vector.wz;
  stepped[k] += 10.0;
  more = vec4(copy[0], pick(member().zw), whole.wzyx[k], stepped.y);
}
//! set vector 1 2 3 4
//! set matrix 5 6 7 8
//! set k 1
//! expect 3 4 3 7  3 4 3 13

#version 300 es
precision highp float;
precision highp int;
uniform int a, b;
layout(location = 0) out vec4 color[3];
void main() {
  ivec2 list[2] = ivec2[2](ivec2(a), ivec2(a));
  int k = 0;
  list[k++] /= ivec2(b, 2);
  uint u = 7u;
  u %= uint(b);
  color[0] = vec4(a / b, list[0], k);
  color[1] = vec4((a & 15) % b, u, 9u / uint(b), 0);
  color[2] = vec4(1 << b, uvec2(256u) >> b, 0);
}
//! set a 14
//! set b 4
//! expect 3 3 7 1  2 3 2 0  16 16 16 0
//! set b 0
//! expect 14 14 7 1  0 0 9 0  1 256 256 0
//! set b 33
//! expect 0 0 7 1  14 7 0 0  2 128 128 0
//! set b -1
//! expect -14 -14 7 1  0 7 0 0  -2147483648 0 0 0
//! set a -2147483648
//! expect -2147483648 -2147483648 -1073741824 1  0 7 0 0  -2147483648 0 0 0

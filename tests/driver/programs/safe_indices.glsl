#version 300 es
// An index past either end reaches the nearest element, and is evaluated once.
precision mediump float;
uniform int n;
out vec4 color;
void main() {
  float list[3] = float[3](1.0, 2.0, 3.0);
  mat2 m = mat2(4.0, 5.0, 6.0, 7.0);
  int k = n;
  list[k++] += 10.0;
  color = vec4(list[n], list[uint(n)], m[n][n], k - n);
}
//! set n 1
//! expect 12 12 7 1
//! set n 1000000
//! expect 13 13 7 1
//! set n -5
//! expect 11 3 4 1

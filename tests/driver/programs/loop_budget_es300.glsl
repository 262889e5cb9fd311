#version 300 es
//! request {"loopBudget": 50}
precision mediump float;
uniform int n;
out vec4 color;
void inner() {
  do {
    color.y++;
    continue;
  } while (int(color.y) % n != 0);
}
void main() {
  for (int i = 0; i < n; i++) {
    color.x++;
    inner();
  }
  while (color.z < float(n)) color.z++;
  color.w = 1.0;
}
//! set n 3
//! expect 3 9 3 1
//! set n 20
//! expect 3 47 0 1

#version 300 es
//! golden essl
precision mediump float;
uniform int n;
out vec4 color;
int[2] split(int whole, out int half_, inout int calls) {
  half_ = whole / 2;
  ++calls;
  return int[2](half_, whole - half_);
}
void main() {
  int total = 0, calls = 0, part = 0;
  for (int i = 0; i < n; i++) {
    if (i == 0) continue;
    else if (i == 1) total += 10;
    else if (i > 3) break;
    else total += split(i, part, calls)[1];
  }
  do total *= 2; while (total < 40);
  while (part < 5) part++;
  switch (n) {
    case 1: calls = -1;
    default: calls += 100; break;
    case 2: const int unused = 1;
  }
  color = vec4(total, calls, part, n);
}
//! set n 9
//! expect 52 102 5 9
//! set n 2
//! expect 40 0 5 2

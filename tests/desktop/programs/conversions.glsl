#version 120
// Integers become floats in operators, constructors, initialisers and calls, `out` parameters included.
//! request {"spec": "desktop"}
uniform int n;
uniform ivec2 pair = ivec2(3, 4);
struct Weight { float value; };
float pick(float a, int b) { return 1.0; }
float pick(vec2 a, int b) { return 2.0; }
int halve(int whole, out int part) {
  part = whole / 2;
  return whole - part;
}
void main() {
  float part;
  float rest = halve(n, part);
  vec2 v = pair * 0.5;
  v += 1;
  gl_FragColor = vec4(n / 2 + 0.25, part * 10 + rest, v.x + Weight(n).value, pick(n, n) + pick(pair, 1) * (n > 6.5 ? 10 : 0.5));
}
//! set n 7
//! expect 3.25 34 9.5 21

// Deferred initialisers, zeroing, division and clamping, in the forms that ES 1.00 has.
precision mediump float;
struct Deep { vec2 list[6]; float x; };
uniform int n;
uniform float size;
float twice = size * 2.0;
float ratio = twice + float(12 / n);
Deep deep;
float some(out float unset) {
  if (n > 0) return 5.0;
}
void main() {
  vec2 pair = vec2(1.0, 2.0);
  float sum = 0.0, given = 9.0;
  for (int i = -1; i < 3; i++) {
    Deep fresh;
    sum += pair[i] + fresh.list[5].y + deep.list[i].x;
    fresh.list[5].y = 100.0;
  }
  float result = some(given);
  gl_FragColor = vec4(ratio, sum, result, given);
}
//! set size 3
//! set n 4
//! expect 9 6 5 0
//! set n 0
//! expect 18 6 0 0

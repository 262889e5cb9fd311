// Calls that -O inlines keep their order, copy their arguments, and zero and clamp as they did.
precision highp float;
uniform float x;
uniform float table[3];
float trace;

float first() { trace = trace * 10.0 + 1.0; return trace; }
float second() { trace = trace * 10.0 + 2.0; return trace; }
float skipped() { trace = -1.0; return trace; }
float changes_both(float copy, inout float held) {
  held += 1.0;
  copy *= 2.0;
  return copy;
}
void maybe_sets(out float result) { if (x > 5.0) result = 9.0; }
float sorts(float v) {
  if (v < 1.0) return 10.0;
  if (v < 2.0) { v += 20.0; } else { return 30.0; }
  if (v > 21.0) return v;
}

void main() {
  gl_FragColor.x = first() - second() + (x > 9.0 ? skipped() : 0.0);
  float v = x;
  float doubled = changes_both(v, v);
  gl_FragColor.y = doubled * 10.0 + v;
  for (int i = 0; i < 2; i++) {
    float unset = 7.0;
    maybe_sets(unset);
    gl_FragColor.z = unset + table[i + 5] + trace;
  }
  gl_FragColor.w = sorts(x);
}
//! set table[0] 100 200 300
//! set x 0.5
//! expect -11 11.5 312 10
//! set x 1
//! expect -11 22 312 0
//! set x 1.5
//! expect -11 32.5 312 21.5
//! set x 6
//! expect -11 127 321 30

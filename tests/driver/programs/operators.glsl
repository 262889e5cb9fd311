#version 300 es
// Parentheses stay where they matter, and signs never join.
//! golden essl
precision highp float;
uniform int a, b, c;
uniform bool yes, no;
layout(location = 0) out vec4 sums;
layout(location = 1) out vec4 signs;
layout(location = 2) out vec4 bits;
layout(location = 3) out vec4 choices;
int second(int x, int y) { return y; }
void main() {
  int n = a, m;
  sums = vec4(a - (b - c), (a - b) - c, (a + b) * c, a * (b * c));
  signs = vec4(- -a, a - -2, -(--n), +(+b));
  bits = vec4((a | b) & c, a ^ (b | c), (a & b) + c, ~(a + b));
  choices = vec4((yes ? no : yes) ? 1 : 2, (m = 4) + 1, second((n++, n), (1, a)), (yes || no) && no);
  choices.xy += (sums + signs).wz * (yes ? sums : signs)[1];
}
//! set a 7
//! set b 5
//! set c 3
//! set yes 1
//! set no 0
//! expect 5 -1 36 105  7 9 -6 5  3 0 8 -13  -108 -25 7 0

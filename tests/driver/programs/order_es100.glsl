// Each mode has an operand that a later one changes. ES 1.00 assigns no array, and limits what may index a uniform.
precision highp float;
precision highp int;
uniform int mode, one;
uniform float table[3];
struct Row { int cells[2]; int last; };
int n = 0;
Row row;
int next() { n += 1; row.cells[1] = 9; return n; }
int join(int a, int b) { return a * 10 + b; }
int from_row(Row given, int b) { return join(given.cells[1], b); }
void add(inout int a, int b) { a += b; }

void main() {
  n = one;
  int r = 0;
  if (mode == 0) r = join(n, next());
  if (mode == 1) r = n * 10 + next();
  if (mode == 2) { row.cells[1] = 4; r = from_row(row, next()); }
  if (mode == 3) { n = 11; n /= next() / 4; r = n; }
  if (mode == 4) { n *= next(); r = n; }
  if (mode == 5) { add(n, next() * 10); r = n; }
  if (mode == 6) { bool yes = true; r = join(yes ? n : 0, n++); }
  if (mode == 7) for (int i = 0; i < 2; i++) r = r * 10 + int(table[i + 1] + float(n) * float(next()));
  if (mode == 8) { vec2 pair = vec2(n, n += 3); r = join(int(pair.x), int(pair.y)); }
  if (mode == 9) r = one == 1 && n == next() - 1 ? 1 : 2;
  gl_FragColor = vec4(r, 0, 0, 0);
}
//! set one 1
//! set table[0] 0 1 2
//! set mode 0
//! expect 12 0 0 0
//! set mode 1
//! expect 12 0 0 0
//! set mode 2
//! expect 42 0 0 0
//! set mode 3
//! expect 4 0 0 0
//! set mode 4
//! expect 4 0 0 0
//! set mode 5
//! expect 21 0 0 0
//! set mode 6
//! expect 11 0 0 0
//! set mode 7
//! expect 38 0 0 0
//! set mode 8
//! expect 14 0 0 0
//! set mode 9
//! expect 1 0 0 0

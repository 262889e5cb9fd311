// Each mode traces the order of its side effects as decimal digits.
#version 300 es
precision highp float;
precision highp int;
uniform int mode, one;
out vec4 color;
int trace = 0;
int note(int digit) { trace = trace * 10 + digit; return digit; }
int join(int a, int b, int c) { return a * 100 + b * 10 + c; }
void swap(inout int a, inout int b) { int t = a; a = b; b = t; }
void fill(out int a, int b) { a = b; trace += 5; }
int peek() { return trace; }
int forever(int n) { while (n != 0) n += n > 0 ? 0 : 1; return 7; }
struct Pair { int a, b; };

void main() {
  int r = 0;
  int i = one;
  int list[3] = int[3](4, 5, 6);
  if (mode == 0) r = int(note(1) > 1 && note(2) > 0) + int(note(3) > 1 || note(4) > 0) + int(note(5) > 9 ^^ note(6) > 0);
  if (mode == 1) r = join(i, i += 2, one == 1 ? i++ : note(9)) * 10 + i;
  if (mode == 2) r = join(peek(), note(2), peek());
  if (mode == 3) { list[i++] += note(i); r = join(list[0], list[1], list[2]); }
  if (mode == 4) { swap(i, list[i]); r = join(i, list[1], list[2]); }
  if (mode == 5) fill(trace, note(3));
  if (mode == 6) r = (note(1), note(2), i = 7, i + 1);
  if (mode == 7) { Pair p = Pair(1, 2); p = Pair(p.b, p.a++); r = (one == 1 ? p.a : note(1)) * 10 + p.b; }
  if (mode == 8) r = one == 1 ? 3 : forever(one);
  if (mode == 9) r = join(list[i]--, --list[i], list[i] = list[0] = 2);
  if (mode == 10) { float whole; float part = modf(2.5 * float(note(1)), whole); r = int(whole * 10.0 + part * 10.0); }
  color = vec4(r, trace, 0, 0);
}
//! set one 1
//! set mode 0
//! expect 2 1356 0 0
//! set mode 1
//! expect 1334 0 0 0
//! set mode 2
//! expect 22 2 0 0
//! set mode 3
//! expect 476 2 0 0
//! set mode 4
//! expect 516 0 0 0
//! set mode 5
//! expect 0 3 0 0
//! set mode 6
//! expect 8 12 0 0
//! set mode 7
//! expect 21 0 0 0
//! set mode 8
//! expect 3 0 0 0
//! set mode 9
//! expect 532 0 0 0
//! set mode 10
//! expect 25 1 0 0

// Tests and steps that need statements, and every way out of a switch.
#version 300 es
precision highp float;
precision highp int;
uniform int n;
out vec4 color;
int calls = 0;
bool below(int a, int b) { ++calls; return a < b; }

int loops() {
  int sum = 0;
  for (int i = 0, j = 9; below(i, n) && j > 0; i++, j -= below(i, 2) ? 1 : 2) {
    if (i == 1) continue;
    sum += j;
  }
  int k = 0;
  do {
    if (k == 0) continue;
    sum += 100;
  } while (below(++k, n));
  while (bool more = k-- > 0) sum += 1000;
  return sum;
}

int choose(int key) {
  int r = 0;
  for (int round = 0; round < 2; ++round) {
    switch (key + round) {
      case 0: int later = 3; r += 1;
      default: r += 10;
      case 1: r += 100 + later; if (key == 1) break;
      case 2: r += 1000; break;
      case 3: { switch (round) { case 0: continue; default: r += 7; } }
      case 4: return r + 50000;
    }
    switch (key) { default: if (key == 2) continue; r += 20000; }
  }
  return r;
}

void main() { int sum = loops(); color = vec4(sum, calls, choose(n), choose(n - 3)); }
//! set n 3
//! expect 3215 10 50000 42214
//! set n 4
//! expect 4319 13 50000 41100
//! set n 2
//! expect 2109 7 51007 42224

#version 300 es
precision highp float;
precision highp int;
// Each component says whether a folded operation equals the same one on values that only the driver sees.
uniform int zero;
layout(location = 0) out vec4 color[3];
#define AGREES(a, op, b) ((a) op (b) == ((a) + zero) op ((b) + zero))
const int LOWEST = -2147483647 - 1;
void main() {
  color[0] = vec4(AGREES(LOWEST, /, -1), AGREES(-7, /, 0), AGREES(7, %, 0), AGREES(LOWEST, %, -1));
  color[1] = vec4(AGREES(3, <<, 33), AGREES(-64, >>, 34), AGREES(1, <<, -1), 9u / 0u == 9u / uint(zero));
  int lowest = LOWEST, minus_one = -1, list[2] = int[2](10, 20);
  color[2] = vec4(lowest / minus_one == LOWEST, list[1 << 32] == list[1 << 32 + zero], 0, clamp(5, 3, 1));
  if (7 / 0 == 7) color[2].z = 1.0;
}
//! set zero 0
//! expect 1 1 1 1  1 1 1 1  1 1 1 1

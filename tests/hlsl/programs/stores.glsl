// Stores that FXC has no form for, and arrays and structs as values.
#version 300 es
precision highp float;
uniform int one, two;
out vec4 color;
struct Cell { vec2 v[2]; mat2 m; };
struct Grid { Cell cells[3]; };
const float kSteps[3] = float[3](1.0, 2.0, 4.0);
const Cell kCell = Cell(vec2[2](vec2(1), vec2(2)), mat2(3));
const Cell kChosen = Cell[2](kCell, kCell)[1];
uniform Cell spare[2];
Cell[2] both(Cell cells[2]) { return cells; }
void triple(inout float x) { x *= 3.0; }
float[3] reversed(float list[3]) { return float[3](list[2], list[1], list[0]); }

void main() {
  Grid grid;
  grid.cells[one] = kChosen;
  grid.cells[one].v[one][one - 1] += 5.0;
  grid.cells[one].m[one][one]++;
  grid.cells[two].m[one].yx = vec2(8, 9);
  triple(grid.cells[one].v[0].yx[one]);
  mat2 m = grid.cells[1].m;
  m *= grid.cells[2].m;
  vec2 row = vec2(1, 2);
  row *= m;
  ivec3 bits = ivec3(-8);
  bits[two] >>= uint(one);
  Grid other = grid;
  bool same = other == grid && reversed(reversed(kSteps)) == kSteps && both(spare)[one].m == mat2(0);
  other.cells[two].m[0][one] = 1.0;
  color = vec4(grid.cells[1].v[1].x + grid.cells[1].v[0].x * 10.0, row.y, bits.z + bits.x,
               reversed(kSteps)[one - 1] + float(same && other != grid));
}
//! set one 1
//! set two 2
//! expect 37 91 -12 5

#version 300 es
struct S { ivec2 n; mat2x3 m; };
layout(std140, row_major) uniform B { S s[2]; bool on; } b;
layout(location = 1) in uvec2 a;
uniform highp isampler2D map;
flat out int v;
const float table[] = float[](1.0, sqrt(2.0), float(7 / 2 << 1));
int[2] pair(S s) { return int[2](s.n.x % s.n.y, abs(-s.n[gl_VertexID])); }
void main() {
  int i = pair(b.s[a.x]).length();
  do {
    switch (i >> a.y) {
      case 0: int skipped;
      default: v = skipped / i; break;
      case 2: continue;
    }
  } while (b.on || (i--, b.s[0] != b.s[1]));
  gl_Position[i] = table[texelFetchOffset(map, ivec2(a), 0, ivec2(-1, 2)).x];
  gl_PointSize = modf(gl_Position.x, gl_Position.y);
}
//@00100
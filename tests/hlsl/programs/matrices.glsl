// Every operator on matrices that are not square.
//! vertex
#version 300 es
in vec4 position;
out vec2 v;
void main() { gl_Position = position; v = position.xy * 0.2 + vec2(0.45, 0.35); }
//! fragment
#version 300 es
precision highp float;
uniform mat2x3 tall;
uniform mat3x2 wide[2];
uniform int pick;
in vec2 v;
layout(location = 0) out vec4 colors[6];
vec4 show(mat2x3 m) { return fract(vec4(m[0].xz + m[1].yx, m[0].y, m[1].z) * 0.1 + 0.5); }

void main() {
  mat2x3 a = tall + outerProduct(v.xyx, v);
  mat2x3 b = 1.0 + transpose(wide[pick % 2]) * v.x;
  colors[0] = show(a / b - (v.y - a) + v.x / b + -a / v.y);
  colors[1] = show(v.x > v.y ? a * (wide[1] * b) : v.y * matrixCompMult(a, b));
  a *= mat2(v, v.yx); a += b; a -= v.x; a /= b; a *= v.y; a /= 0.7;
  colors[2] = show(a++ + --b);
  colors[3] = show(a) * float(a != b && a == a && !(b == tall));
  colors[4] = vec4(v.xyx * a * 0.3, a[pick % 2][pick], wide[0][pick].y + 0.3);
  colors[5] = vec4(b * v, determinant(wide[0] * a));
}

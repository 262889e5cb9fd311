// Blocks and structs of varyings, by constant and by free indices, and outputs that state no location.
//! request {"spec": "desktop"}
//! skip glsl120 glsl130 glsl140
//! vertex
#version 150
in vec4 position;
uniform int at;
struct Pair { float low; vec2 high[2]; };
out Plain { flat int count; float sized_by_use[]; } plain;
out Many { vec2 value; } many[2];
out Pair pair;
void main() {
  gl_Position = position;
  plain.count = 3;
  plain.sized_by_use[1] = 4.0;
  many[at].value = vec2(5, 6);
  pair = Pair(7.0, vec2[](vec2(0), vec2(8, 9)));
}
//! fragment
#version 150
struct Pair { float low; vec2 high[2]; };
in Plain { flat int count; float sized_by_use[2]; };
in Many { vec2 value; } inputs[2];
in Pair pair;
uniform int at;
vec2 early = inputs[at].value;
out vec4 first;
out vec4 rest[2];
void main() {
  first = vec4(count, sized_by_use[1], early);
  rest[at] = vec4(pair.low, pair.high[1], inputs[0].value.x);
}
//! set at 1
//! expect 3 4 5 6  0 0 0 0  7 8 9 0

#version 300 es
struct V { float f; vec2 g; };
uniform B { layout(row_major) mat3 m; V pairs[2]; } b[2];
uniform C { vec4 c; };
layout(location = 2) in ivec3 a;
flat out ivec3 v;
centroid out V w;
void main() { v = a; w = b[1].pairs[a.x]; gl_Position = c; }
//! fragment
#version 300 es
precision highp float;
struct V { float f; vec2 g; };
uniform B { layout(row_major) mat3 m; V pairs[2]; } other[2];
flat in ivec3 v;
in V w;
layout(location = 1) out vec3 colors[2];
void main() { colors[1] = other[0].m[v.x] * w.f; gl_FragDepth = w.g.y; }
//@01
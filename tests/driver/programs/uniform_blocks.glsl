#version 300 es
//! golden essl glsl150
precision highp float;
struct Inner { vec2 v; mat2 m; };
layout(row_major) uniform Bare { float first; mat2x3 rows; Inner inner; layout(column_major) mat2 columns; };
uniform Named { vec3 list[2]; } named;
uniform Unused { int nothing; } unused[2];
layout(location = 0) out vec4 color;
void main() { color = vec4(first + rows[1].x, inner.m[0].y, columns[0].y, named.list[1].z); }
//! set first 100
//! set rows 1 2 3 4 5 6
//! set inner.m 1 7 3 4
//! set columns 1 8 3 4
//! set Named.list[0] 1 2 3 4 5 9
//! expect 104 7 8 9

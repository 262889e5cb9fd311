// WebGL doesn't compare the matrix order of what holds no matrix.
//! vertex
#version 300 es
struct Inner { vec2 list[2]; };
struct Outer { Inner inner[2]; };
uniform Block { layout(row_major) Outer outer; layout(row_major) vec4 vector; layout(row_major) mat2 matrix; } block;
void main() { gl_Position = block.vector; }
//! fragment
#version 300 es
precision highp float;
struct Inner { vec2 list[2]; };
struct Outer { Inner inner[2]; };
uniform Block { Outer outer; vec4 vector; layout(row_major) mat2 matrix; } block;
out vec4 color;
void main() { color = block.vector; }

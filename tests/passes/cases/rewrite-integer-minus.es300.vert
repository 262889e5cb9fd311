#version 300 es
in uvec2 u;
void main() { gl_Position = -vec4(-u, 2 * -gl_VertexID, -1); }

//! output
#version 300 es
in highp uvec2 _uu;

void main() {
  gl_Position = vec4(0.0);
  gl_Position = -vec4(~_uu + 1u, 2 * (~gl_VertexID + 1), -1);
}

#version 300 es
const bool kept = true && !false;
void main() {
  if (kept && gl_VertexID > 0 && gl_Position.x++ > 0.0 || gl_InstanceID > 0) gl_Position.y = 1.0;
}

//! output
#version 300 es

void main() {
  gl_Position = vec4(0.0);
  if (((true ? gl_VertexID > 0 : false) ? gl_Position.x++ > 0.0 : false) ? true : gl_InstanceID > 0) {
    gl_Position.y = 1.0;
  }
}

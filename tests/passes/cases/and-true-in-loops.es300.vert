#version 300 es
void main() {
  for (int i = 0; i < 4; i++) gl_Position[i] = 1.0;
  while (gl_Position.x < 4.0 || gl_Position.y < 0.0) gl_Position++;
  for (;;) break;
}

//! output
#version 300 es

void main() {
  gl_Position = vec4(0.0);
  for (highp int _li = 0; _li < 4 && true; _li++) {
    gl_Position[_li] = 1.0;
  }
  while ((gl_Position.x < 4.0 || gl_Position.y < 0.0) && true) {
    gl_Position++;
  }
  for (;;) {
    break;
  }
}

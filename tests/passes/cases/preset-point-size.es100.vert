void main() {}

//! output
#version 100

void main() {
  gl_PointSize = 1.0;
  gl_Position = vec4(0.0);
}

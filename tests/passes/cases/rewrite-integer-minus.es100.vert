uniform int n;
void main() { gl_Position = vec4(-n); }

//! output
#version 100
uniform highp int _un;

void main() {
  gl_Position = vec4(0.0);
  gl_Position = vec4(0 - _un);
}

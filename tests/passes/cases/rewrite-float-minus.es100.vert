uniform mat4 m;
uniform int n;
void main() { gl_Position = -m * -vec4(-n); }

//! output
#version 100
uniform highp mat4 _um;
uniform highp int _un;

void main() {
  gl_Position = vec4(0.0);
  gl_Position = (0.0 - _um) * (0.0 - vec4(-_un));
}

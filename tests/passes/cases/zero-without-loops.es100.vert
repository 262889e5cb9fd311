void main() {
  float list[6];
  gl_Position.x = list[5];
}

//! output
#version 100

void main() {
  gl_Position = vec4(0.0);
  highp float _llist[6];
  _llist[0] = 0.0;
  _llist[1] = 0.0;
  _llist[2] = 0.0;
  _llist[3] = 0.0;
  _llist[4] = 0.0;
  _llist[5] = 0.0;
  gl_Position.x = _llist[5];
}

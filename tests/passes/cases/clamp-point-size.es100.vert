attribute float size;
void main() {
  gl_PointSize = size;
  if (size > 1.0) return;
  gl_PointSize *= 2.0;
}

//! output
#version 100
attribute highp float _usize;

void _f0() {
  gl_PointSize = _usize;
  if (_usize > 1.0) {
    return;
  }
  gl_PointSize *= 2.0;
}

void main() {
  gl_Position = vec4(0.0);
  gl_PointSize = 0.0;
  _f0();
  gl_PointSize = gl_PointSize > 1.0 ? min(gl_PointSize, 1024.0) : 1.0;
}

attribute vec4 position;
uniform mat4 view;
invariant gl_Position;

vec4 place(vec4 p) { return view * p; }

void main() {
  float scale = 2.0;
  vec4 unused = position * 3.0;
  vec4 placed = place(position);
  gl_Position = placed * (scale * 0.1);
}

//! output
#version 100
invariant gl_Position;
attribute highp vec4 _uposition;
uniform highp mat4 _uview;

highp vec4 _fplace(highp vec4 _lp) {
  return _uview * _lp;
}

void main() {
  gl_Position = vec4(0.0);
  highp float _lscale = 2.0;
  highp vec4 _lplaced = _fplace(_uposition);
  gl_Position = _lplaced * (_lscale * 0.1);
}

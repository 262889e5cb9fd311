uniform int n;
uniform mediump int medium;
uniform lowp int small;
uniform vec4 few[8];
uniform vec4 many[3000];
void main() {
  gl_Position = few[n] + few[small] + many[medium];
  for (int i = 0; i < 8; i++) gl_Position += few[i] + few[i + 1];
  for (float f = 0.0; f < 2.0; f++) gl_Position += few[int(f)];
}

//! faults without the pass
in main: an index is not clamped: few
in main: an index is not clamped: few
in main: an index is not clamped: many
in main: an index is not clamped: few
in main: an index is not clamped: few

//! output
#version 100
uniform highp int _un;
uniform mediump int _umedium;
uniform lowp int _usmall;
uniform highp vec4 _ufew[8];
uniform highp vec4 _umany[3000];
const mediump int _g0 = 0;
const highp int _g1 = 0;

void main() {
  gl_Position = vec4(0.0);
  gl_Position = _ufew[int(clamp(float(_un), 0.0, 7.0))] + _ufew[int(clamp(float(_usmall + _g0), 0.0, 7.0))] + _umany[int(clamp(float(_umedium + _g1), 0.0, 2999.0))];
  for (highp int _li = 0; _li < 8; _li++) {
    gl_Position += _ufew[_li] + _ufew[int(clamp(float(_li + 1), 0.0, 7.0))];
  }
  for (highp float _lf = 0.0; _lf < 2.0; _lf++) {
    gl_Position += _ufew[int(clamp(float(int(_lf)), 0.0, 7.0))];
  }
}

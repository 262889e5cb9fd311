#version 300 es
precision mediump float;
uniform int n;
uniform uint u;
uniform lowp int small;
uniform bool flag;
uniform vec4 many[600];
out vec4 color;
void main() {
  int k = n;
  mat3 m = mat3(1.0);
  color = many[k++] + many[u] + many[small] + many[int(flag) * 700];
  m[n][int(color.x)] += 1.0;
  for (int i = 0; i < 3; i++) color.x += m[i][i + 1];
}

//! faults without the pass
in main: an index is not clamped: many
in main: an index is not clamped: many
in main: an index is not clamped: many
in main: an index is not clamped: many
in main: an index is not clamped: m
in main: an index is not clamped: m
in main: an index is not clamped: m

//! output
#version 300 es
precision highp float;
precision highp int;
uniform mediump int _un;
uniform mediump uint _uu;
uniform lowp int _usmall;
uniform bool _uflag;
uniform mediump vec4 _umany[600];
layout(location = 0) out mediump vec4 _ucolor;
const highp int _g0 = 599;
const highp int _g1 = 599;

void main() {
  _ucolor = vec4(0.0);
  mediump int _lk = _un;
  mediump mat3 _lm = mat3(1.0);
  _ucolor = _umany[min(max(_lk++, 0), 599)] + _umany[min(_uu, 599u)] + _umany[min(max(_usmall, 0), _g0)] + _umany[min(max(int(_uflag) * 700, 0), _g1)];
  _lm[min(max(_un, 0), 2)][min(max(int(_ucolor.x), 0), 2)] += 1.0;
  for (mediump int _li = 0; _li < 3; _li++) {
    _ucolor.x += _lm[_li][min(max(_li + 1, 0), 2)];
  }
}

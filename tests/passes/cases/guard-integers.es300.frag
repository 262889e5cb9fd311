#version 300 es
uniform highp ivec2 v;
uniform uint u;
uniform int n;
out ivec4 color;
void main() {
  int k = 0;
  color = ivec4(v / n, n % n, u / u);
  ivec2 w = v;
  w[k++] /= -1;
  color.x = n / 3 + n / n + n / 65536;
  color.yz = v << u;
  color >>= color;
  color.w = n >> 4;
}

//! faults without the pass
in main: a divisor is not guarded
in main: a divisor is not guarded
in main: a divisor is not guarded
in main: a divisor is not guarded
in main: a divisor is not guarded
in main: a divisor is not guarded
in main: a shift count is not guarded
in main: a shift count is not guarded

//! output
#version 300 es
precision highp float;
precision highp int;
uniform highp ivec2 _uv;
uniform mediump uint _uu;
uniform mediump int _un;
layout(location = 0) out mediump ivec4 _ucolor;

mediump int _f0(mediump int _l0, mediump int _l1) {
  return _l0 / (_l1 + int(_l1 == 0) + int(_l1 == -1) * 2) * (1 - int(_l1 == -1) * 2);
}

mediump uint _f1(mediump uint _l0, mediump uint _l1) {
  return _l0 / (_l1 + uint(_l1 == 0u));
}

highp ivec2 _f2(highp ivec2 _l0, highp int _l1) {
  return _l0 / (_l1 + int(_l1 == 0) + int(_l1 == -1) * 2) * (1 - int(_l1 == -1) * 2);
}

mediump int _f3(mediump int _l0, mediump int _l1) {
  return _l0 % (_l1 + int(_l1 == 0) + int(_l1 == -1) * 2);
}

mediump int _f4(inout mediump int _l0, mediump int _l1) {
  return _l0 = _l0 / (_l1 + int(_l1 == 0) + int(_l1 == -1) * 2) * (1 - int(_l1 == -1) * 2);
}

void main() {
  _ucolor = ivec4(0);
  mediump int _lk = 0;
  _ucolor = ivec4(_f2(_uv, _un), _f3(_un, _un), _f1(_uu, _uu));
  mediump ivec2 _lw = _uv;
  _f4(_lw[min(max(_lk++, 0), 1)], -1);
  _ucolor.x = _un / 3 + _f0(_un, _un) + _f0(_un, 65536);
  _ucolor.yz = _uv << (_uu & 31u);
  _ucolor >>= _ucolor & 31;
  _ucolor.w = _un >> 4;
}

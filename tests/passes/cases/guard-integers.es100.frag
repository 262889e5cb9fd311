precision mediump float;
uniform float table[4];
uniform int n;
void main() {
  int k = n;
  for (int i = 0; i < 4; i++) gl_FragColor.x += table[3 / i];
  k /= n;
  gl_FragColor.y = float(n / k++);
}

//! faults without the pass
in main: a divisor is not guarded
in main: a divisor is not guarded
in main: a divisor is not guarded

//! output
#version 100
precision mediump float;
precision mediump int;
uniform mediump float _utable[4];
uniform mediump int _un;

mediump int _f0(mediump int _l0, mediump int _l1) {
  return _l0 / (_l1 + int(_l1 == 0) + int(_l1 == -1) * 2) * (1 - int(_l1 == -1) * 2);
}

mediump int _f1(inout mediump int _l0, mediump int _l1) {
  return _l0 = _l0 / (_l1 + int(_l1 == 0) + int(_l1 == -1) * 2) * (1 - int(_l1 == -1) * 2);
}

void main() {
  gl_FragColor = vec4(0.0);
  mediump int _lk = _un;
  for (mediump int _li = 0; _li < 4; _li++) {
    gl_FragColor.x += _utable[int(clamp(float(3 / (_li + int(_li == 0) + int(_li == -1) * 2) * (1 - int(_li == -1) * 2)), 0.0, 3.0))];
  }
  _f1(_lk, _un);
  gl_FragColor.y = float(_f0(_un, _lk++));
}

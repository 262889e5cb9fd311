#version 300 es
precision mediump float;
uniform int n;
out vec4 color;
float[2] pair() {
  while (n > 0) return float[2](1.0, 2.0);
}
void main() {
  switch (n) {
    case 0:
      float set = color.x, unset;
      const float table[2] = float[2](1.0, 2.0);
    case 1:
      float last = table[n];
      color = vec4(set, unset, last, pair()[0]);
  }
  for (int counts[6]; counts[0] < 2; counts[0]++) color.x++;
}

//! faults without the pass
in pair: the result is not set
in main: a local is not set: unset
in main: a switch can jump over a declaration: table
in main: a local is not set: counts

//! output
#version 300 es
precision highp float;
precision highp int;
uniform mediump int _un;
layout(location = 0) out mediump vec4 _ucolor;

mediump float[2] _fpair() {
  while (_un > 0) {
    return float[2](1.0, 2.0);
  }
  mediump float _l0[2];
  _l0[0] = 0.0;
  _l0[1] = 0.0;
  return _l0;
}

void main() {
  _ucolor = vec4(0.0);
  {
    mediump float _lset = 0.0;
    mediump float _lunset = 0.0;
    const mediump float _ltable[2] = float[2](1.0, 2.0);
    switch (_un) {
    case 0:
      _lset = _ucolor.x;
    case 1:
      mediump float _llast = _ltable[min(max(_un, 0), 1)];
      _ucolor = vec4(_lset, _lunset, _llast, _fpair()[0]);
    }
  }
  {
    mediump int _lcounts[6];
    for (highp int _l0 = 0; _l0 < 6; ++_l0) {
      _lcounts[_l0] = 0;
    }
    for (; _lcounts[0] < 2; _lcounts[0]++) {
      _ucolor.x++;
    }
  }
}

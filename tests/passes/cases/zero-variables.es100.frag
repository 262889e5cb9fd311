precision mediump float;
struct Flat { float x; ivec2 y; };
struct Deep { Flat parts[2]; mat2 m; bool flags[40]; };
uniform float size;
float half_size = size * 0.5, total;
Deep shared_deep;
float unused;
float fill(out vec2 v, out float list[5], inout float kept) {
  if (kept > 0.0) return 1.0;
}
float both(float x) {
  if (x > 0.0) return 1.0; else return 2.0;
}
void main() {
  for (int i = 0; i < 2; i++) {
    vec2 v;
    Flat one;
    Deep deep[9];
    float list[5], huge[2000];
    total += fill(v, list, total) + one.x + deep[i].m[0].x + shared_deep.m[0].x + huge[i];
  }
  gl_FragColor = vec4(both(total + half_size));
}

//! faults without the pass
in fill: an out parameter is not set: v
in fill: an out parameter is not set: list
in fill: the result is not set
in main: a local is not set: v
in main: a local is not set: one
in main: a local is not set: deep
in main: a local is not set: list
in main: a local is not set: huge
a global is not set: half_size
a global is not set: total
a global is not set: shared_deep

//! output
#version 100
precision highp float;
precision highp int;
struct _sFlat {
  mediump float _ux;
  mediump ivec2 _uy;
};
struct _sDeep {
  _sFlat _uparts[2];
  mediump mat2 _um;
  bool _uflags[40];
};
uniform mediump float _usize;
mediump float _ghalf_size = 0.0;
mediump float _gtotal = 0.0;
_sDeep _gshared_deep;

void _f0(out _sDeep _l0) {
  _l0._uparts[0] = _sFlat(0.0, ivec2(0));
  _l0._uparts[1] = _sFlat(0.0, ivec2(0));
  _l0._um = mat2(0.0);
  for (mediump int _l1 = 0; _l1 < 40; ++_l1) {
    _l0._uflags[_l1] = false;
  }
}

mediump float _ffill(out mediump vec2 _lv, out mediump float _llist[5], inout mediump float _lkept) {
  _lv = vec2(0.0);
  for (mediump int _l0 = 0; _l0 < 5; ++_l0) {
    _llist[_l0] = 0.0;
  }
  if (_lkept > 0.0) {
    return 1.0;
  }
  return 0.0;
}

mediump float _fboth(mediump float _lx) {
  if (_lx > 0.0) {
    return 1.0;
  } else {
    return 2.0;
  }
}

void main() {
  gl_FragColor = vec4(0.0);
  _f0(_gshared_deep);
  _ghalf_size = _usize * 0.5;
  for (mediump int _li = 0; _li < 2; _li++) {
    mediump vec2 _lv = vec2(0.0);
    _sFlat _lone = _sFlat(0.0, ivec2(0));
    _sDeep _ldeep[9];
    for (mediump int _l0 = 0; _l0 < 9; ++_l0) {
      _f0(_ldeep[_l0]);
    }
    mediump float _llist[5];
    for (mediump int _l1 = 0; _l1 < 5; ++_l1) {
      _llist[_l1] = 0.0;
    }
    mediump float _lhuge[2000];
    for (highp int _l2 = 0; _l2 < 2000; ++_l2) {
      _lhuge[_l2] = 0.0;
    }
    _gtotal += _ffill(_lv, _llist, _gtotal) + _lone._ux + _ldeep[_li]._um[0].x + _gshared_deep._um[0].x + _lhuge[_li];
  }
  gl_FragColor = vec4(_fboth(_gtotal + _ghalf_size));
}

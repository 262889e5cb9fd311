#version 300 es
uniform float table[4];
uniform int n;
in vec4 position;
flat out ivec3 numbers;
const vec2 kCorners[2] = vec2[](vec2(1.0, 2.0), vec2(3.0, 4.0));
float scale = 2.0;

void main() {
  int one = 1, zero = 0, past = 9;
  float half_scale;
  half_scale = scale / 4.0;
  vec4 p = position;
  gl_Position = p * half_scale + p * kCorners[one].y + table[past] + table[one + one];

  // What is undefined is left to the guards.
  numbers.x = one / zero;

  int changing = 0;
  for (int i = 0; i < n; ++i) {
    numbers.y += changing;
    changing = 5;
    numbers.y *= changing;
  }
  int labelled = 0;
  switch (n) {
    case 0: labelled = 7;
    case 1: numbers.z = labelled;
  }
}

//! output
#version 300 es
uniform highp float _utable[4];
uniform highp int _un;
in highp vec4 _uposition;
flat out highp ivec3 _unumbers;

highp int _f0(highp int _l0, highp int _l1) {
  return _l0 / (_l1 + int(_l1 == 0) + int(_l1 == -1) * 2) * (1 - int(_l1 == -1) * 2);
}

void main() {
  gl_Position = vec4(0.0);
  _unumbers = ivec3(0);
  highp int _lone = 1;
  highp int _lzero = 0;
  gl_Position = _uposition * 0.5 + _uposition * 4.0 + _utable[3] + _utable[2];
  _unumbers.x = _f0(_lone, _lzero);
  highp int _lchanging = 0;
  for (highp int _li = 0; _li < _un; ++_li) {
    _unumbers.y += _lchanging;
    _lchanging = 5;
    _unumbers.y *= 5;
  }
  highp int _llabelled = 0;
  switch (_un) {
  case 0:
    _llabelled = 7;
  case 1:
    _unumbers.z = _llabelled;
  }
}

#version 300 es
precision highp float;
uniform sampler2D maps[2];
uniform float x;
in vec2 uv;
out vec4 color;
float total;

float early(float v) {
  if (v < 0.0) return 0.0;
  v *= v;
  return v + 1.0;
}
void split(vec2 v, out float low, inout float high) {
  low = min(v.x, v.y);
  high += max(v.x, v.y);
}
vec4 fetch(sampler2D map, vec2 at) { return texture(map, at); }
float twice(float v) { return v + v; }
float large(float v) { return sin(v) * cos(v) + tan(v) * v; }

// None of these can move: each is called where its name says.
float after_a_read() { return ++total; }
float if_true(vec2 v) { return dFdx(v.x); }
float in_a_header() { return total--; }
float returns_from_a_loop(float v) {
  for (int i = 0; i < 4; ++i) if (v < float(i)) return v;
  return 4.0;
}

void main() {
  split(uv, color.x, color.y);
  color += fetch(maps[1], uv) * early(x) + twice(x) * twice(uv.x) + large(x) * large(uv.y);
  color.z = total + after_a_read();
  color.w = x > 0.0 ? if_true(uv) : 0.0;
  while (in_a_header() > 0.0) color.x += returns_from_a_loop(x);
}

//! output
#version 300 es
precision highp float;
precision highp int;
uniform lowp sampler2D _umaps[2];
uniform highp float _ux;
in highp vec2 _uuv;
layout(location = 0) out highp vec4 _ucolor;
highp float _gtotal = 0.0;

highp float _flarge(highp float _lv) {
  return sin(_lv) * cos(_lv) + tan(_lv) * _lv;
}

highp float _fafter_a_read() {
  return ++_gtotal;
}

highp float _fif_true(highp vec2 _lv) {
  return dFdx(_lv.x);
}

highp float _fin_a_header() {
  return _gtotal--;
}

highp float _freturns_from_a_loop(highp float _lv) {
  for (mediump int _li = 0; _li < 4; ++_li) {
    if (_lv < float(_li)) {
      return _lv;
    }
  }
  return 4.0;
}

void main() {
  _ucolor = vec4(0.0);
  highp float _lhigh = _ucolor.y;
  highp float _llow = min(_uuv.x, _uuv.y);
  _lhigh += max(_uuv.x, _uuv.y);
  _ucolor.x = _llow;
  _ucolor.y = _lhigh;
  highp vec4 _l0 = texture(_umaps[1], _uuv);
  highp float _lv = _ux;
  highp float _l1 = 0.0;
  if (_lv < 0.0) {
    _l1 = 0.0;
  } else {
    _lv *= _lv;
    _l1 = _lv + 1.0;
  }
  highp float _l1v = _uuv.x;
  _ucolor += _l0 * _l1 + (_ux + _ux) * (_l1v + _l1v) + _flarge(_ux) * _flarge(_uuv.y);
  highp float _l2 = _gtotal;
  highp float _l3 = _fafter_a_read();
  _ucolor.z = _l2 + _l3;
  _ucolor.w = _ux > 0.0 ? _fif_true(_uuv) : 0.0;
  while (_fin_a_header() > 0.0) {
    _ucolor.x += _freturns_from_a_loop(_ux);
  }
}

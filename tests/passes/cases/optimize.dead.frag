#version 300 es
precision highp float;
uniform float used, only_in_dead_code;
in vec4 v;
out vec4 color;
float never_read;

float costly(float a) { return sin(a) * cos(a) + tan(a) * a; }
bool cuts(float a) {
  if (a * a + a > used * used) discard;
  return true;
}

void main() {
  float sum = 0.0;
  for (int i = 0; i < 8; ++i) {
    if (sum > 3.0) break;
    sum += costly(only_in_dead_code) + costly(sum);
  }
  never_read = sum;
  bool first = cuts(v.x), second = cuts(v.y);
  bool debug = false;
  if (debug && used > 0.0) color = vec4(only_in_dead_code);
  if (used > 1.0) {} else { color = vec4(v.wzyx.wz, v.z, v.w); }
  if (!debug) return;
  color = vec4(0.5);
}

//! output
#version 300 es
precision highp float;
precision highp int;
uniform highp float _uused;
in highp vec4 _uv;
layout(location = 0) out highp vec4 _ucolor;

bool _fcuts(highp float _la) {
  if (_la * _la + _la > _uused * _uused) {
    discard;
  }
  return true;
}

void main() {
  _ucolor = vec4(0.0);
  bool _lfirst = _fcuts(_uv.x);
  bool _lsecond = _fcuts(_uv.y);
  if (!(_uused > 1.0)) {
    _ucolor = _uv;
  }
  return;
}

precision mediump float;
uniform sampler2D maps[2];
uniform vec4 tints[2];
struct Row { float cells[2]; };
uniform Row row;

float sum(float cells[2]) { return cells[0] + cells[1]; }
vec4 fetch(sampler2D map) { return texture2D(map, vec2(0.5)); }
vec4 blend(float weight) {
  if (weight <= 0.0) return vec4(0.0);
  vec4 total = vec4(0.0);
  for (int i = 0; i < 2; i++) total += tints[i] * weight;
  return total;
}

void main() {
  gl_FragColor = blend(sum(row.cells));
  for (int i = 0; i < 2; i++) gl_FragColor += fetch(maps[i]);
}

//! output
#version 100
precision mediump float;
precision mediump int;
struct _sRow {
  mediump float _ucells[2];
};
uniform lowp sampler2D _umaps[2];
uniform mediump vec4 _utints[2];
uniform _sRow _urow;

mediump float _fsum(mediump float _lcells[2]) {
  return _lcells[0] + _lcells[1];
}

mediump vec4 _ffetch(lowp sampler2D _lmap) {
  return texture2D(_lmap, vec2(0.5));
}

mediump vec4 _f0(mediump int _l0) {
  if (_l0 == 0) {
    return _ffetch(_umaps[0]);
  }
  return _ffetch(_umaps[1]);
}

void main() {
  gl_FragColor = vec4(0.0);
  mediump float _lweight = _fsum(_urow._ucells);
  mediump vec4 _l0 = vec4(0.0);
  if (_lweight <= 0.0) {
    _l0 = vec4(0.0);
  } else {
    mediump vec4 _ltotal = vec4(0.0);
    for (mediump int _li = 0; _li < 2; _li++) {
      _ltotal += _utints[_li] * _lweight;
    }
    _l0 = _ltotal;
  }
  gl_FragColor = _l0;
  for (mediump int _l1i = 0; _l1i < 2; _l1i++) {
    gl_FragColor += _f0(_l1i);
  }
}

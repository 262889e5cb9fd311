#version 300 es
precision mediump float;
const mat2 kept = mat2(vec4(1, 2, 3, 4));
uniform ivec3 n;
out vec4 color;
void main() {
  mat2 m = mat2(color++) + mat2(color) + mat2(1.0, color.x, n) + kept;
  color = vec4(vec3(m), mat3(m)[0].x);
}

//! output
#version 300 es
precision highp float;
precision highp int;
uniform mediump ivec3 _un;
layout(location = 0) out mediump vec4 _ucolor;

mediump vec3 _f0(mediump mat2 _l0) {
  return vec3(_l0[0].x, _l0[0].y, _l0[1].x);
}

mediump mat2 _f1(mediump float _l0, mediump float _l1, mediump ivec3 _l2) {
  return mat2(_l0, _l1, _l2.x, _l2.y);
}

mediump mat2 _f2(mediump vec4 _l0) {
  return mat2(_l0.x, _l0.y, _l0.z, _l0.w);
}

void main() {
  _ucolor = vec4(0.0);
  mediump mat2 _lm = _f2(_ucolor++) + _f2(_ucolor) + _f1(1.0, _ucolor.x, _un) + mat2(1.0, 2.0, 3.0, 4.0);
  _ucolor = vec4(_f0(_lm), mat3(_lm)[0].x);
}

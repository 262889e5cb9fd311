#version 300 es
precision highp float;
in vec3 v;
out vec4 color;

void main() {
  vec3 n = normalize(v);
  float d = dot(n, v.zyx);
  color.x = 2.0 * d;

  float before_a_write = color.x * 3.0;
  color.x = 1.0;
  color.y = before_a_write;

  // A derivative stays where every pixel takes it.
  float before_a_choice = dFdx(v.x);
  color.z = v.y > 0.0 ? before_a_choice : 0.0;
  float before_a_branch = dFdy(v.x);
  if (v.z > 0.0) color.w = before_a_branch;
}

//! output
#version 300 es
precision highp float;
precision highp int;
in highp vec3 _uv;
layout(location = 0) out highp vec4 _ucolor;

void main() {
  _ucolor = vec4(0.0);
  _ucolor.x = 2.0 * dot(normalize(_uv), _uv.zyx);
  highp float _lbefore_a_write = _ucolor.x * 3.0;
  _ucolor.x = 1.0;
  _ucolor.y = _lbefore_a_write;
  highp float _lbefore_a_choice = dFdx(_uv.x);
  _ucolor.z = _uv.y > 0.0 ? _lbefore_a_choice : 0.0;
  highp float _lbefore_a_branch = dFdy(_uv.x);
  if (_uv.z > 0.0) {
    _ucolor.w = _lbefore_a_branch;
  }
}

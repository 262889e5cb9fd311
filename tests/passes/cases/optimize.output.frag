#version 300 es
precision highp float;
uniform int i;
out vec4 color;

void main() {
  color.wzyx.wzyx[i] = 1.0;
  vec4 copy = color;
  color.x = copy[i];
}

//! output
#version 300 es
precision highp float;
precision highp int;
uniform mediump int _ui;
layout(location = 0) out highp vec4 _ucolor;

void main() {
  _ucolor = vec4(0.0);
  _ucolor.xyzw[min(max(_ui, 0), 3)] = 1.0;
  _ucolor.x = _ucolor.xyzw[min(max(_ui, 0), 3)];
}

precision mediump float;
uniform lowp float low;
uniform mediump float medium;
uniform highp float high;

highp float square(highp float v) { return v * v; }

void main() {
  highp float big = 1000.0;
  highp float widened = medium;
  lowp float narrowed = high;
  float same = medium;
  bool yes = true;
  gl_FragColor.x = low * big + high * big;
  gl_FragColor.y = widened * medium + narrowed * same;
  gl_FragColor.z = square(low);
  gl_FragColor.w = (yes ? low : high) * low;
}

//! output
#version 100
precision highp float;
precision highp int;
uniform lowp float _ulow;
uniform mediump float _umedium;
uniform highp float _uhigh;

void main() {
  gl_FragColor = vec4(0.0);
  highp float _lbig = 1000.0;
  highp float _lwidened = _umedium;
  lowp float _lnarrowed = _uhigh;
  gl_FragColor.x = _ulow * _lbig + _uhigh * 1000.0;
  gl_FragColor.y = _lwidened * _umedium + _lnarrowed * _umedium;
  highp float _lv = _ulow;
  gl_FragColor.z = _lv * _lv;
  gl_FragColor.w = (true ? _ulow : _uhigh) * _ulow;
}

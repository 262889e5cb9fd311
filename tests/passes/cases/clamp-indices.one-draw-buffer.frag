// With no directive the driver has one buffer, whatever gl_MaxDrawBuffers says.
void main() {
  for (int i = 0; i < 4; i++) gl_FragData[i] = vec4(1.0);
}

//! faults without the pass
in main: an index is not clamped: gl_FragData

//! output
#version 100
precision mediump float;
precision mediump int;
mediump vec4 _g0[8];

void main() {
  _g0[0] = vec4(0.0);
  for (mediump int _li = 0; _li < 4; _li++) {
    _g0[int(clamp(float(_li), 0.0, 0.0))] = vec4(1.0);
  }
  gl_FragData[0] = _g0[0];
}

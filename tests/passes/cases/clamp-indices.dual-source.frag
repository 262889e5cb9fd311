#extension GL_EXT_draw_buffers : require
#extension GL_EXT_blend_func_extended : require
void main() { gl_SecondaryFragDataEXT[0] = gl_FragData[2]; }

//! faults without the pass
in main: an index is not clamped: gl_FragData

//! output
#version 100
#extension GL_EXT_draw_buffers : require
#extension GL_EXT_blend_func_extended : require
precision mediump float;
precision mediump int;
const mediump int _g1 = 0;
mediump vec4 _g0[8];

void main() {
  _g0[0] = vec4(0.0);
  gl_SecondaryFragDataEXT[0] = vec4(0.0);
  gl_SecondaryFragDataEXT[0] = _g0[int(clamp(float(2 + _g1), 0.0, 0.0))];
  gl_FragData[0] = _g0[0];
}

// gl_FragColor reaches every buffer, also after an early return.
//! golden essl glsl330
//! request {"limits": {"MAX_DRAW_BUFFERS": 4}}
#extension GL_EXT_draw_buffers : require
precision mediump float;
uniform bool early;
void main() {
  gl_FragColor = vec4(1, 2, 3, 4);
  if (early) return;
  gl_FragColor.x += 4.0;
}
//! set early 1
//! expect 1 2 3 4  1 2 3 4  1 2 3 4  1 2 3 4
//! set early 0
//! expect 5 2 3 4  5 2 3 4  5 2 3 4  5 2 3 4

// A loop's counter picks the buffer, which ES 3.00 does not allow.
//! request {"limits": {"MAX_DRAW_BUFFERS": 4}}
#extension GL_EXT_draw_buffers : require
precision mediump float;
void main() {
  for (int i = 0; i < 4; i++) {
    if (i == 3) return;
    gl_FragData[i] = vec4(i + 1);
  }
}
//! expect 1 1 1 1  2 2 2 2  3 3 3 3  0 0 0 0

// A colour that only discarded code mentions is no output, so it need not clash with a target's limits.
#extension GL_EXT_blend_func_extended : require
void unused() { gl_SecondaryFragColorEXT = vec4(1); }
void main() {
  if (false) gl_SecondaryFragColorEXT = vec4(1);
  gl_FragColor = vec4(1, 2, 3, 4);
}
//! expect 1 2 3 4

//! golden essl essl300 glsl120 glsl130
//! skip glsl120
#extension GL_EXT_blend_func_extended : require
precision mediump float;
void main() {
  gl_FragData[0] = vec4(1, 2, 3, 4);
  gl_SecondaryFragDataEXT[0] = vec4(0.5);
}
//! expect 1 2 3 4

// The pragma on one side matches the qualifier on the other.
//! golden essl essl300 glsl330 glsl420
//! vertex
#pragma STDGL invariant(all)
attribute vec4 position;
varying float v;
void main() {
  gl_Position = position;
  v = 2.0;
}
//! fragment
precision mediump float;
invariant varying float v;
invariant gl_FragCoord;
invariant gl_FragData;  // not a use, so it may stand beside gl_FragColor
void main() { gl_FragColor = vec4(v, gl_FragCoord.xy, 1); }
//! expect 2 0.5 0.5 1

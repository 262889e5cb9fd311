//! vertex
#extension GL_ANGLE_multi_draw : require
attribute vec4 position;
varying float id;
void main() {
  gl_Position = position;
  id = float(gl_DrawID);
}
//! fragment
precision mediump float;
varying float id;
void main() { gl_FragColor = vec4(id, gl_DepthRange.near, gl_DepthRange.far, gl_DepthRange.diff); }
//! set gl_DrawID 3
//! expect 3 0 1 1

#version 300 es
void main() { gl_FragDepth = gl_FragCoord.x; }

//! output
#version 300 es
precision highp float;
precision highp int;

void main() {
  gl_FragDepth = 0.0;
  gl_FragDepth = gl_FragCoord.x;
  gl_FragDepth = gl_FragDepth > 0.0 ? min(gl_FragDepth, 1.0) : 0.0;
}

#version 300 es
out mediump vec4 colors[5];
void main() {
  if (gl_FrontFacing) gl_FragDepth = 0.5;
}

//! faults without the pass
an output is not set: colors
an output is not set: gl_FragDepth

//! output
#version 300 es
precision highp float;
precision highp int;
layout(location = 0) out mediump vec4 _ucolors[5];

void main() {
  gl_FragDepth = 0.0;
  _ucolors[0] = vec4(0.0);
  _ucolors[1] = vec4(0.0);
  _ucolors[2] = vec4(0.0);
  _ucolors[3] = vec4(0.0);
  _ucolors[4] = vec4(0.0);
  if (gl_FrontFacing) {
    gl_FragDepth = 0.5;
  }
}

#extension GL_EXT_frag_depth : require
void main() {
  if (gl_FrontFacing) gl_FragDepthEXT = 0.5;
}

//! faults without the pass
an output is not set: gl_FragDepthEXT

//! output
#version 100
#extension GL_EXT_frag_depth : require
precision highp float;
precision highp int;

void main() {
  gl_FragDepthEXT = 0.0;
  if (gl_FrontFacing) {
    gl_FragDepthEXT = 0.5;
  }
}

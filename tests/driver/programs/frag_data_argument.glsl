// gl_FragData as a whole has the context's length, not the driver's.
precision mediump float;
void paint(out vec4 buffers[1]) { buffers[0] = vec4(1, 2, 3, 4); }
void main() { paint(gl_FragData); }
//! expect 1 2 3 4

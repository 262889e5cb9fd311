// A folded constant keeps the precision that it gives to its operation.
//! golden essl
precision mediump float;
const highp float large = 100000.0;
const lowp float small = 0.5;
uniform float u;
void main() { gl_FragColor = vec4(u * large / large, u * small, max(u, large * 2.0) > u, u); }
//! set u 3
//! expect 3 1.5 1 3

// Without the directive only one colour reaches the driver, but an argument shows the whole array.
//! request {"extensions": ["WEBGL_draw_buffers"]}
precision highp float;
uniform float one;
vec4 sum(inout vec4 colors[gl_MaxDrawBuffers]) {
  vec4 total = vec4(0);
  for (int i = 0; i < gl_MaxDrawBuffers; i++) total += colors[i] += one;
  return total + colors[gl_MaxDrawBuffers - 1];
}
void main() {
  vec4 total = sum(gl_FragData);
  gl_FragData[0] += total - float(gl_MaxDrawBuffers);
}
//! set one 1
//! expect 2 2 2 2

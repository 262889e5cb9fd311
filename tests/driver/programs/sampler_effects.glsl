// In a vertex shader a sampler's index may have effects. Each happens once, also behind a comma or with no lookup.
//! vertex
attribute vec4 position;
uniform sampler2D maps[3];
varying vec4 result;
void main() {
  int n = 0;
  float calls = 0.0;
  gl_Position = position;
  result.x = texture2D(maps[n++], vec2(0.5)).x;
  result.y = texture2D((calls += 1.0, maps[++n]), vec2(calls)).x;
  maps[n--];
  result.zw = vec2(n, calls);
}
//! fragment
varying mediump vec4 result;
void main() { gl_FragColor = result; }
//! set maps[0] 1 0 0 0  2 0 0 0  4 0 0 0
//! expect 1 4 1 1

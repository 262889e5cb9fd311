// Names that other dialects reserve, and names that hide each other.
//! golden essl glsl120 glsl330
//! vertex
attribute vec4 position;
attribute vec4 sample;
varying vec4 layout;
uniform struct { mediump float smooth; } unnamed, twin;
void main() {
  gl_Position = position;
  layout = sample + unnamed.smooth + twin.smooth;
}
//! fragment
precision mediump float;
struct Unused { float x; };
struct S { float texture; };
uniform struct { float smooth; } twin;
uniform S patch;
uniform float never_read;
varying vec4 layout;
const S constant = S(100.0);
float unused_global, x = 2.0;
float round(float x) { return x + 1.0; }
float round(S x) { return x.texture; }
void main() {
  float outer = x;
  float x = x * 3.0;
  {
    struct S { int S; };
    S x = S(int(x) + 1);
    outer += float(x.S);
  }
  gl_FragColor = vec4(outer, round(x), round(x > 0.0 ? patch.texture : 0.0) + round(constant), layout.x + twin.smooth);
}
//! set sample 1 0 0 0
//! set unnamed.smooth 10
//! set twin.smooth 20
//! set patch.texture 4
//! expect 9 7 105 51

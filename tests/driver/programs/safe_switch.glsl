#version 300 es
// The second iteration jumps over the declarations that the first one ran.
precision mediump float;
uniform int n;
out vec4 color;
void main() {
  for (int i = 0; i < n; i++) {
    switch (i) {
      case 0:
        float x = 5.0, list[2] = float[2](6.0, 7.0);
        const float table[2] = float[2](8.0, 9.0);
      default:
        color.xyz = vec3(x, list[1], table[i]);
    }
  }
}
//! set n 1
//! expect 5 7 8 0
//! set n 2
//! expect 0 0 9 0

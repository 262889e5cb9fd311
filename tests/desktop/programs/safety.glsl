// Arrays that their use sizes are clamped and zeroed like any other, and gl_FragColor can reach every buffer.
//! request {"spec": "desktop"}
#extension GL_ARB_draw_buffers : enable
#define NAMED(prefix, n) prefix##n
uniform int at;
float table[];
void fill() { table[1] = 5.0; }
float table[3];
void main() {
  float NAMED(local, 2)[];
  fill();
  gl_FragColor = vec4(table[at], table[at - 99], local2[3], float(7 / (at - at)) * 0.0);
}
//! set at 100
//! expect 0 5 0 0  0 5 0 0

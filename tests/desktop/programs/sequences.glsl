#version 120
// `?:` and `,` take what WebGL 2 refuses them, and evaluate only the chosen side.
//! request {"spec": "desktop"}
uniform bool left;
struct Box { float side[2]; };
float steps = 0.0;
Box make(float side) {
  steps += side;
  return Box(float[](side, steps));
}
void step(float size, out float total) { total = steps += size; }
void main() {
  float total;
  Box box = left ? make(1) : (make(2), make(4));
  left ? step(10, total) : (step(20, total), step(40, total));
  gl_FragColor = vec4(box.side[0], box.side[1], total, (left ? box.side : float[](0, 0))[0]);
}
//! set left 1
//! expect 1 1 11 1
//! set left 0
//! expect 4 6 66 0

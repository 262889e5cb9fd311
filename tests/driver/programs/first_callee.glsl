#version 300 es
// The first function that has its effects ordered keeps them: a call whose result is dropped still runs.
precision highp float;
out vec4 color;
float total = 0.0;
void add(float amount) { total += amount; }
float count() {
  float local = 1.0;
  local += 1.0;
  add(local++);
  return local;
}
void main() {
  count();
  color = vec4(total, 0.0, 0.0, 1.0);
}
//! expect 2 0 0 1

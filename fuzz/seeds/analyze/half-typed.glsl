#version 300 es
precision highp float;
#define TWICE(x) ((x) * 2.0)
struct Light { vec3 color; float power };
uniform Scene { Light lights[2]; };
out vec4 color;
float shade(Light light, ) {
  for (int i = 0; i < ; i++) {
    if (light. > 0.0) { return TWICE(light.power) }
  do { light.color.x = (float)i; } while (
  return 0.0;
void main() {
  float weights[2] = {1.0, 2.0};
  color = vec4(lights[0].color., shade(lights[1]

#version 300 es
// glslang doesn't take a bit cast for a constant.
precision highp float;
uniform int k;
const float limits[2] = float[](1e40, -1e40);
float unknown = uintBitsToFloat(0x7fc00000u);
out vec4 color;
void main() {
  const vec2 more[2] = vec2[](vec2(1e40, 1), vec2(2));
  color = vec4(limits[k], unknown, more[k]);
}

// A loop that all pixels leave together keeps its gradients. One that they don't must still compile and run.
//! skip lowered spirv wgsl
//! vertex
#version 300 es
in vec4 position;
out vec2 place, slow;
void main() { gl_Position = position; place = position.xy * 2.3; slow = position.xy * 0.2; }
//! fragment
#version 300 es
precision highp float;
uniform sampler2D map;
uniform int extra;
in vec2 place, slow;
layout(location = 0) out vec4 colors[2];
vec4 tap(vec2 at) { return texture(map, at); }
vec4 blur(int count) {
  vec4 sum = vec4(0);
  for (int i = 0; i < 64; ++i) {
    if (i == count) break;
    sum += tap(place + float(i) * 0.1) + fwidth(place.x);
  }
  return sum / float(count) * 0.7;
}
void main() {
  colors[0] = blur(2 + extra);
  colors[1] = vec4(0);
  for (float x = place.x; x < 2.5; x += 0.5) colors[1] += tap(slow) * 0.1;
}

#version 300 es
// Every rewrite keeps the order of effects, and has each happen once.
precision highp float;
uniform int n;
uniform sampler2D map;
layout(location = 0) out vec4 color[3];
float trace;
bool note(float digit) {
  trace = trace * 10.0 + digit;
  return int(digit) > n;
}
vec2 pair(float digit) { return vec2(note(digit), digit); }
void main() {
  bool result = note(1.0) && note(2.0) || note(3.0) || note(4.0);
  color[0] = vec4(mat2(pair(5.0), pair(6.0)));
  int turns = 0;
  do {
    if (++turns < 3) continue;
  } while (turns < n + 2);
  color[1] = vec4(trace, result, -turns, -color[0].w);
  color[2] = texelFetchOffset(map, ivec2(n, -1), 0, ivec2(-2, 1));
}
//! set map 0.25 0.5 0.75 1
//! set n 2
//! expect 1 5 1 6  1356 1 -4 -6  0.25 0.5 0.75 1

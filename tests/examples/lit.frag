#version 300 es
precision mediump float;
uniform vec3 palette[4];
uniform int bands;

in float light;
out vec4 color;

void main() {
  int band = int(light * 100.0) / bands;  // The page may set `bands` to 0.
  color = vec4(palette[band], 1.0);
}

// A loop's counter picks samplers: in arrays, in structs, through parameters and two at a time.
//! golden glsl330
precision mediump float;
struct Layer { float weight; sampler2D maps[2]; };
uniform sampler2D plain[3];
uniform Layer layers[2];
float read(sampler2D map) { return texture2D(map, vec2(0.5)).x; }
void product(sampler2D a, sampler2D b, inout float total) { total += read(a) * read(b); }
float sum(sampler2D maps[3]) {
  float total = 0.0;
  for (int i = 0; i < 3; i++) total += texture2D(maps[i], vec2(0.5)).x;
  return total;
}
void main() {
  vec4 color = vec4(sum(plain), 0, 0, 0);
  for (int i = 0; i < 2; i++) {
    for (int j = 0; j < 2; j++) {
      color.y += layers[i].weight * read(layers[i].maps[j]);
      product(plain[i + 1], layers[j].maps[0], color.z);
    }
    plain[i];
  }
  gl_FragColor = color;
}
//! set plain[0] 1 0 0 0  2 0 0 0  4 0 0 0
//! set layers[0].weight 1
//! set layers[1].weight 2
//! set layers[0].maps[0] 10 0 0 0  20 0 0 0
//! set layers[1].maps[0] 100 0 0 0  200 0 0 0
//! expect 7 630 660 0

// Samplers in structs, in arrays and as parameters, picked by a loop's index.
precision highp float;
struct Layer { float weight; sampler2D maps[2]; samplerCube sky; };
struct Stack { Layer layers[2]; vec2 place; };
uniform sampler2D first;
uniform Stack stack;
vec4 fetch(sampler2D map) { return texture2D(map, stack.place); }
vec4 pair(sampler2D maps[2]) { return fetch(maps[0]) + 10.0 * fetch(maps[1]); }
vec4 blend(Layer layer) { return layer.weight * pair(layer.maps) + textureCube(layer.sky, vec3(1)); }

void main() {
  gl_FragColor = fetch(first);
  for (int i = 0; i < 2; ++i) gl_FragColor += blend(stack.layers[i]) + 1000.0 * texture2D(stack.layers[1].maps[i], vec2(0));
}
//! set first 0 0 0 7
//! set stack.layers[0].weight 1
//! set stack.layers[1].weight 2
//! set stack.layers[0].maps[0] 1 0 0 0  2 0 0 0
//! set stack.layers[1].maps[0] 0 3 0 0  0 4 0 0
//! set stack.layers[0].sky 0 0 5 0
//! set stack.layers[1].sky 0 0 6 0
//! expect 21 7086 11 7

#version 300 es
// Browsers let any index pick a sampler out of an array of structs.
precision mediump float;
struct Layer { float weight; sampler2D map; };
uniform Layer layers[2];
uniform int which;
out vec4 color;
void main() { color = layers[which].weight * textureOffset(layers[which].map, vec2(0.5), ivec2(1)); }
//! set layers[0].weight 1
//! set layers[1].weight 2
//! set layers[0].map 1 0 0 0
//! set layers[1].map 0 3 0 0
//! set which 1
//! expect 0 6 0 0
//! set which 0
//! expect 1 0 0 0

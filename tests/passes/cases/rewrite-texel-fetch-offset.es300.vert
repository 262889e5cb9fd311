#version 300 es
uniform sampler2D flat_map;
uniform lowp sampler2DArray layers;
in ivec3 p;
void main() {
  gl_Position = texelFetchOffset(flat_map, p.xy, 1, ivec2(1, 2)) + texelFetchOffset(layers, p, p.x, ivec2(3, 4));
}

//! output
#version 300 es
uniform lowp sampler2D _uflat_map;
uniform lowp sampler2DArray _ulayers;
in highp ivec3 _up;

void main() {
  gl_Position = vec4(0.0);
  gl_Position = texelFetch(_uflat_map, _up.xy + ivec2(1, 2), 1) + texelFetch(_ulayers, _up + ivec3(ivec2(3, 4), 0), _up.x);
}

// WebGL doesn't compare a sampler's precision between the stages, alone or in a struct.
//! vertex
struct Named { highp sampler2D maps[2]; };
uniform highp sampler2D plain;
uniform Named named;
uniform struct { mediump samplerCube map; } first, second;
attribute vec4 position;
void main() {
  gl_Position = texture2DLod(plain, position.xy, 1.0) + texture2D(named.maps[1], position.xy) +
                textureCube(first.map, position.xyz) + textureCube(second.map, position.xyz);
}
//! fragment
struct Named { mediump sampler2D maps[2]; };
uniform lowp sampler2D plain;
uniform Named named;
uniform struct { lowp samplerCube map; } first;
uniform struct { mediump samplerCube map; } second;
void main() {
  gl_FragColor = texture2D(plain, vec2(0)) + texture2D(named.maps[0], vec2(0)) + textureCube(first.map, vec3(1)) +
                 textureCube(second.map, vec3(1));
}

// A driver may lack the gradient lookups in a vertex shader.
//! vertex
#extension GL_EXT_shader_texture_lod : require
uniform sampler2D map;
uniform samplerCube cube;
attribute vec4 position;
void main() {
  gl_Position = texture2DGradEXT(map, position.xy, position.zw, vec2(0)) +
                texture2DProjGradEXT(map, position, vec2(1), vec2(0)) + textureCubeGradEXT(cube, position.xyz, vec3(0), vec3(1));
}
//! fragment
void main() { gl_FragColor = vec4(1); }

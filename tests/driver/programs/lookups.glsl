// ES 1.00's lookups and its extensions, whose names differ in every dialect.
//! golden essl glsl120 glsl330
// Mesa's ES has no GL_EXT_shader_texture_lod.
//! skip essl
//! vertex
attribute vec4 position;
uniform sampler2D flat_map;
varying float from_vertex;
void main() {
  gl_Position = position;
  from_vertex = texture2DLod(flat_map, vec2(0.5), 0.0).x + texture2DProjLod(flat_map, vec3(1), 0.0).y;
}
//! fragment
#extension GL_EXT_shader_texture_lod : require
#extension GL_OES_standard_derivatives : require
#extension GL_EXT_frag_depth : require
precision mediump float;
uniform sampler2D flat_map;
uniform samplerCube cube;
varying float from_vertex;
void main() {
  vec2 d = vec2(0.1);
  gl_FragColor.x = from_vertex + dFdx(gl_FragCoord.x);
  gl_FragColor.y = texture2DProj(flat_map, vec4(1), 1.0).x + textureCube(cube, vec3(1)).x;
  gl_FragColor.z = texture2DLodEXT(flat_map, d, 0.0).y + textureCubeLodEXT(cube, vec3(1), 0.0).y;
  gl_FragColor.w = texture2DProjGradEXT(flat_map, vec3(1), d, d).z + textureCubeGradEXT(cube, vec3(1), d.xxx, d.xxx).z;
  gl_FragDepthEXT = 0.5;
}
//! set flat_map 1 2 3 4
//! set cube 10 20 30 40
//! expect 4 11 22 33

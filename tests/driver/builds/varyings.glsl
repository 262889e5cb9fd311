// The ends of a varying may differ in `invariant` and `centroid`, and drivers count the distances as varyings.
//! glslang-lacks essl essl300
//! vertex
#version 300 es
#extension GL_ANGLE_clip_cull_distance : require
#pragma STDGL invariant(all)
struct Pair { float a; vec2 b; };
centroid out vec2 first;
out vec2 second;
out Pair pair;
centroid out float unread;
void main() { gl_ClipDistance[1] = 1.0; }
//! fragment
#version 300 es
precision mediump float;
struct Pair { float a; vec2 b; };
in vec2 first;
centroid in vec2 second;
centroid in Pair pair;
in vec3 unread;
out vec4 color;
void main() { color = vec4(first, second) * pair.a; }

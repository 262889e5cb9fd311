struct S { vec2 p[2]; sampler2D map; };
uniform S s[2];
uniform highp int n;
attribute mat2 a;
attribute vec4 position;
invariant varying vec3 v[2];
varying mat2 w;
void main() { v[1] = vec3(s[1].p[n], 1); w = a; gl_Position = position; }
//! fragment
precision highp float;
struct S { vec2 p[2]; sampler2D map; };
uniform S s[2];
uniform highp int n;
invariant varying vec3 v[2];
void main() { gl_FragColor = texture2DProj(s[0].map, v[1]) * float(n) + gl_FragCoord; }

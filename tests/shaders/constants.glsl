//// webgl2 fragment: a negative constant behind commas
#version 300 es
precision highp float;
uniform int u;
void main() {
  float a[2];
  int k;
  a[k++, -1];
//       ^ error[index-out-of-range]: index -1 is outside 'float[2]', whose indices are below 2
  a[0, 4294967295u];
//     ^~~~~~~~~~~ error[index-out-of-range]: index 4294967295 is outside 'float[2]', whose indices are below 2
  a[u, (k++, -2)];
//           ^ error[index-out-of-range]: index -2 is outside 'float[2]', whose indices are below 2
  mat2(a[0])[true ? (0, -1) : 0];
//                      ^ error[index-out-of-range]: index -1 is outside 'mat2', whose indices are below 2
  a[k++, 5];
  a[(0, -1) + 0];
//          ^ warning[index-clamped]: index -1 is outside 'float[2]', and is clamped
  a[k++, (true ? -1 : k)];
}

//// webgl1 fragment: the same in ES 1.00
precision highp float;
void main() {
  float a[2];
  for (int i = 0; i < 1; i++) a[(i, -1)] = a[(i, 5)];
//                                  ^ error[index-out-of-range]: index -1 is outside 'float[2]', whose indices are below 2
}

//// webgl2 vertex: an 'if' that chooses nothing is no statement of a switch
#version 300 es
const bool DEBUG = false;
uniform int u;
int k;
void main() {
  switch (u) { if (DEBUG) k++; case 0: k++; }
  switch (u) { if (DEBUG) k++; }
  switch (u) { default: if (DEBUG) k++; else; }
  switch (u) { default: { if (DEBUG) k++; } }
  switch (u) { if (!DEBUG); case 0: k++; }
//             ^~ error[statement-before-label]: a switch must start with a label
  switch (u) { default: if (DEBUG) k++; }
//             ^~~~~~~ error[label-at-end]: the last 'default' needs a statement; add 'break;'
  switch (u) { default: if (DEBUG) k++; else if (DEBUG) k--; }
//             ^~~~~~~ error[label-at-end]: the last 'default' needs a statement; add 'break;'
  switch (u) { default: if (!DEBUG) precision lowp int; }
//             ^~~~~~~ error[label-at-end]: the last 'default' needs a statement; add 'break;'
}

//// webgl2 vertex: depth is not measured in a dead branch's expressions
#version 300 es
int k;
void main() {
  if (false) k = @repeat(300)k + @end k;
}

//// webgl2 fragment EXT_conservative_depth: a redeclaration after 'invariant'
#version 300 es
#extension GL_EXT_conservative_depth : require
invariant gl_FragDepth;
layout(depth_less) out highp float gl_FragDepth;
//                                 ^~~~~~~~~~~~ error[late-redeclaration]: 'gl_FragDepth' can be redeclared only once, before its first use
void main() {}

//// webgl2 vertex WEBGL_clip_cull_distance: the length of the distances is never a constant expression
#version 300 es
#extension GL_ANGLE_clip_cull_distance : enable
out float gl_CullDistance[2];
int unsized = gl_ClipDistance.length();
//                            ^~~~~~ error[global-initializer]: the initialiser of the global 'unsized' can't use 'length'; assign it in 'main'
const int sized = 1 + gl_CullDistance.length();
//                                    ^~~~~~ error[global-initializer]: the initialiser of the global 'sized' can't use 'length'; assign it in 'main'
int dropped = true ? 1 : gl_ClipDistance.length();
void main() {
  const int local = gl_CullDistance.length();
  float a[gl_CullDistance.length()];
//                        ^~~~~~ error[array-size-not-constant]: the array size at 'length' must be a constant integer expression
  gl_ClipDistance[3] = gl_CullDistance[gl_CullDistance.length()];
}

//// webgl2 fragment: verdicts follow the value that browsers fold to
#version 300 es
precision highp float;
const int LOWEST = -2147483647 - 1, HIGHEST_IN_BROWSERS = LOWEST / -1;
uniform sampler2D s;
uniform int u;
void main() {
  float a[2];
  a[HIGHEST_IN_BROWSERS > 0 ? 5 : 0];
//                                ^ error[index-out-of-range]: index 5 is outside 'float[2]', whose indices are below 2
  a[HIGHEST_IN_BROWSERS > 0 ? 0 : 5];
//                                ^ warning[index-clamped]: index 5 is outside 'float[2]', and is clamped
  while (HIGHEST_IN_BROWSERS > 0);
//^~~~~ error[endless-loop]: the 'while' loop never ends; it needs a 'break' or a 'return'
  while (HIGHEST_IN_BROWSERS < 0);
  switch (u) { case HIGHEST_IN_BROWSERS: case LOWEST: break; }
  switch (u) { case HIGHEST_IN_BROWSERS: case 2147483647: break; }
//                                       ^~~~ error[repeated-label]: the switch has 'case 2147483647' already
//             ^~~~ note[previous-label]: the first 'case 2147483647' is here
  switch (u) { if (HIGHEST_IN_BROWSERS < 0) discard; default: if (HIGHEST_IN_BROWSERS > 0) discard; }
  textureOffset(s, vec2(0), ivec2(HIGHEST_IN_BROWSERS > 0 ? 0 : 99));
}

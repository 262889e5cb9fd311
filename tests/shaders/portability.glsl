//// webgl2 vertex warnings=portability: reads of what nothing has set
#version 300 es
uniform vec4 u;
float never, in_main;
//    ^~~~~ note[declared-here]: 'never' is declared here
//           ^~~~~~~ note[declared-here]: 'in_main' is declared here
void give(out vec2 result) { result *= 0.0; }
//                           ^~~~~~ warning[unset-read]: 'result' is read before it is set; GLSL leaves its value undefined, so set it first
//                 ^~~~~~ note[declared-here]: 'result' is declared here
void main() {
  float sum, most, other;
//      ^~~ note[declared-here]: 'sum' is declared here
//           ^~~~ note[declared-here]: 'most' is declared here
//                 ^~~~~ note[declared-here]: 'other' is declared here
  for (int i = 0; i < 4; i++) {
    sum += u[i];
//  ^~~ warning[unset-read]: 'sum' is read before it is set; GLSL leaves its value undefined, so set it first
    most = max(most, u[i]);
//             ^~~~ warning[unset-read]: 'most' is read before it is set; GLSL leaves its value undefined, so set it first
  }
  if (u.x > 0.0) other = 1.0; else gl_PointSize = other;
//                                                ^~~~~ warning[unset-read]: 'other' is read before it is set; GLSL leaves its value undefined, so set it first
  vec4 part;
//     ^~~~ note[declared-here]: 'part' is declared here
  part.xyz = vec3(never + in_main++);
//                ^~~~~ warning[unset-read]: 'never' is read before it is set; GLSL leaves its value undefined, so set it first
//                        ^~~~~~~ warning[unset-read]: 'in_main' is read before it is set; GLSL leaves its value undefined, so set it first
  gl_Position = part;
//              ^~~~ warning[unset-read]: 'part.w' is read before it is set; GLSL leaves its value undefined, so set it first
}
//// webgl2 vertex warnings=portability: what some path sets is no mistake
#version 300 es
uniform vec4 u;
float shared_value;
void fill(inout float x) { x = 1.0; shared_value = 2.0; }
float ignore(float x) { return 0.0; }
void main() {
  float maybe, previous, filled, whole, unused, list[2];
  vec4 part;
  if (u.x > 0.0) maybe = 1.0;
  for (int i = 0; i < 2; i++) {
    if (i > 0) list[i] = previous;
    previous = u[i];
  }
  fill(filled);
  part.xy = vec2(modf(u.y, whole), ignore(unused));
  vec4 copy = part;
  gl_Position = vec4(maybe + list[1], filled + shared_value + whole, copy.xy);
}
//// webgl2 fragment warnings=portability: paths with no return
#version 300 es
int one_sided(int x) { if (x > 0) return 1; }
//  ^~~~~~~~~ warning[path-without-return]: a path through 'one_sided' has no 'return', which leaves its 'int' undefined; end it with one
int no_default(int x) { switch (x) { case 0: return 1; } }
//  ^~~~~~~~~~ warning[path-without-return]: a path through 'no_default' has no 'return', which leaves its 'int' undefined; end it with one
int broken_out(int x) { while (true) { if (x > 0) break; return 1; } }
//  ^~~~~~~~~~ warning[path-without-return]: a path through 'broken_out' has no 'return', which leaves its 'int' undefined; end it with one
int both(int x) { if (x > 0) return 1; else discard; }
int endless(int x) { for (;;) { if (x-- < 0) return x; } }
int all_cases(int x) { switch (x) { case 0: case 1: return 1; default: return 2; } }
int once(int x) { do { return x; } while (x > 0); }
void main() {}
//// webgl2 vertex warnings=portability: constants outside a domain
uniform float x;
const float kEdge = 0.5;
void main() {
  gl_Position.x = smoothstep(1.0, kEdge, x) + smoothstep(kEdge, 0.5, x) + smoothstep(0.0, kEdge, x);
//                ^~~~~~~~~~ warning[outside-domain]: 'smoothstep' is undefined here, and GPUs differ, as its first edge is above its second; swap them, and subtract the result from 1.0
//                                            ^~~~~~~~~~ warning[outside-domain]: 'smoothstep' is undefined here, and GPUs differ, as its edges are equal; use step()
  gl_Position.yz = pow(vec2(2.0, -2.0), vec2(x)) + pow(x, -2.0);
//                 ^~~ warning[outside-domain]: 'pow' is undefined here, and GPUs differ, as its base is negative; raise the absolute value, and set the sign yourself
  gl_Position.w = clamp(x, 1.0, 0.0) + clamp(x, 1.0, 1.0) + mod(x, 0.0);
//                ^~~~~ warning[outside-domain]: 'clamp' is undefined here, and GPUs differ, as its minimum is above its maximum; the order is clamp(x, least, most)
//                                                          ^~~ warning[outside-domain]: 'mod' is undefined here, and GPUs differ, as its divisor is zero; the order is mod(x, divisor)
}
//// webgl1 fragment warnings=portability preset=minimum: highp with no fallback
precision highp float;
//        ^~~~~ warning[highp-without-fallback]: some GPUs have no 'highp' in a fragment shader; use it under '#ifdef GL_FRAGMENT_PRECISION_HIGH', and 'mediump' otherwise
void main() { gl_FragColor = vec4(1.0); }
//// webgl1 fragment warnings=portability preset=minimum: highp with a fallback
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
void main() { gl_FragColor = vec4(1.0); }
//// webgl1 fragment warnings=portability: highp on a desktop GPU
precision highp float;
void main() { gl_FragColor = vec4(1.0); }

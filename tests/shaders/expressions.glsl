//// webgl1 vertex: names, each reported once
struct Light { vec3 direction; };
uniform Light light;
uniform float intensity;
float twice(float x) { return 2.0 * x; }
void main() {
  float a = intensty * 2.0 + intensty;
//          ^~~~~~~~ error[undeclared-identifier]: 'intensty' is not declared
//          ^~~~~~~~ note[did-you-mean]: did you mean 'intensity'?
//      ^ note[declared-here]: 'a' is declared here
//      ^ note[declared-here]: 'a' is declared here
  vec3 b = light.directon;
//               ^~~~~~~~ error[unknown-field]: 'Light' has no field 'directon'
//               ^~~~~~~~ note[did-you-mean]: did you mean 'direction'?
  vec3 c = normalise(b);
//         ^~~~~~~~~ error[undeclared-identifier]: 'normalise' is not declared
//         ^~~~~~~~~ note[did-you-mean]: did you mean 'normalize'?
  Ligth copy;
//^~~~~ error[unknown-type]: 'Ligth' is not a known type
//^~~~~ note[did-you-mean]: did you mean 'Light'?
  copy.direction = b;
  a = twice;
//    ^~~~~ error[not-a-value]: 'twice' is a function, not a value
  a = float;
//    ^~~~~ error[not-a-value]: 'float' is a type, not a value
  a(1.0);
//^ error[not-a-function]: 'a' is not a function here
  a other;
//^ error[not-a-type]: 'a' is not a type; is a ';' or an operator missing?
}

//// webgl2 vertex: nothing converts by itself
#version 300 es
uniform int count;
void main() {
  float a = 1;
//          ^ error[initializer-type]: 'a' is 'float', but its initialiser is 'int'
//          ^ note[write-literal]: write '1.0' to make it 'float'; GLSL ES converts nothing by itself
  a = a * 2;
//      ^ error[operand-types]: '*' can't take 'float' and 'int'
//        ^ note[write-literal]: write '2.0' to make it 'float'; GLSL ES converts nothing by itself
  a = count;
//  ^ error[assignment-type]: can't assign 'int' to 'float'
//    ^~~~~ note[convert]: write 'float(count)' to make it 'float'; GLSL ES converts nothing by itself
  uint b = 1u + 2;
//            ^ error[operand-types]: '+' can't take 'uint' and 'int'
//              ^ note[write-literal]: write '2u' to make it 'uint'; GLSL ES converts nothing by itself
  a = true ? 0 : a;
//         ^ error[branch-types]: the results of '?:' must have one type, not 'int' and 'float'
//           ^ note[write-literal]: write '0.0' to make it 'float'; GLSL ES converts nothing by itself
  a = max(a, 0);
//    ^~~ error[no-matching-overload]: there is no 'max' that takes (float, int)
//< note[overload]: there is 'max(float, float)'
//< note[overload]: there is 'max(int, int)'
//< note[overload]: there is 'max(ivec2, int)'
//< note[overload]: there is 'max(ivec3, int)'
//           ^ note[write-literal]: write '0.0' to make it 'float'; GLSL ES converts nothing by itself
  if (count) a = -true ? 1.0 : 2.0;
//    ^~~~~ error[condition-type]: a condition must be 'bool', not 'int'; compare it with something
//               ^ error[operand-type]: '-' can't take 'bool'
  bool less = vec2(1) < vec2(2);
//                    ^ error[operand-types]: '<' can't take 'vec2' and 'vec2'
//                    ^ note[compare-vectors]: compare vectors with lessThan(), greaterThan() and their like
  vec2 v;
  v *= mat3x2(1);
//  ^~ error[assignment-type]: can't assign 'vec3' to 'vec2'
}

//// webgl1 vertex: a mistake in a macro's body
#define SCALE(x) ((x) * 2)
//                    ^ note[in-macro-expansion]: expanded from the macro 'SCALE'
void main() { gl_PointSize = SCALE(1.5); }
//                           ^~~~~ error[operand-types]: '*' can't take 'float' and 'int'
//                           ^~~~~ note[write-literal]: write '2.0' to make it 'float'; GLSL ES converts nothing by itself

//// webgl2 vertex: what can be written
#version 300 es
uniform float u;
//            ^ note[declared-here]: 'u' is declared here
//            ^ note[declared-here]: 'u' is declared here
uniform Block { float member; };
//      ^~~~~ note[declared-here]: 'member' is declared here
in float position;
//       ^~~~~~~~ note[declared-here]: 'position' is declared here
void set(out float x, const float y) { y = x; }
//                                     ^ error[read-only]: can't write to 'y': it is a constant
//                                ^ note[declared-here]: 'y' is declared here
void main() {
  const float c = 1.0;
  vec2 v;
  u = 1.0;
//^ error[read-only]: can't write to 'u': it is a uniform
  member++;
//^~~~~~ error[read-only]: can't write to 'member': it is a uniform
  c += 1.0;
//^ error[not-assignable]: can't write to a constant, at 'c'
  set(position, 1.0);
//    ^~~~~~~~ error[read-only]: can't write to 'position': it is an input
  v.xx = v;
//  ^~ error[repeated-swizzle-target]: can't write to the swizzle 'xx', as it selects a component twice
  v.x + v.y = 1.0;
//    ^ error[not-assignable]: can't write to the result of an expression, at '+'
  modf(1.0, u);
//          ^ error[read-only]: can't write to 'u': it is a uniform
}

//// webgl1 vertex: browsers reduce these to a local, which can then be written
void main() {
  vec2 a, b;
  (true ? a : b) = b;
  (1.0, a) = b;
  a.xx[0] = 1.0;
  (b++, a) = b;
//    ^ error[not-assignable]: can't write to the result of an expression, at ','
}

//// webgl2 vertex: indices and swizzles
#version 300 es
void main() {
  float a[2], f;
  vec2 v;
  f = a[2];
//      ^ error[index-out-of-range]: index 2 is outside 'float[2]', whose indices are below 2
  f = v[-1];
//      ^ error[index-out-of-range]: index -1 is outside 'vec2', whose indices are below 2
  f = a[1.0];
//      ^~~ error[index-type]: an index must be an integer, not 'float'; convert it with 'int(...)'
  f = a[];
//     ^ error[missing-index]: there is no index between the brackets
  f = f[0];
//     ^ error[not-indexable]: 'float' can't be indexed; only arrays, vectors and matrices can
  f = f.x;
//      ^ error[no-members]: 'float' has no member 'x'; only vectors, structs and blocks have members
  f = v.z;
//      ^ error[swizzle-range]: 'vec2' has no component 'z'
  v = v.xg;
//      ^~ error[bad-swizzle]: 'xg' is not a swizzle: use up to four letters from one of xyzw, rgba and stpq
  f = a[(0, 5)];
//          ^ warning[index-clamped]: index 5 is outside 'float[2]', and is clamped
  int n = v.length();
//          ^~~~~~ error[bad-method]: can't call the method 'length' so: the only one is an array's length(), which takes no arguments
}

//// webgl2 vertex: constructors
#version 300 es
struct S { float a; int b; };
uniform sampler2D image;
void main() {
  vec3();
//^~~~ error[empty-constructor]: the constructor of 'vec3' needs arguments
  vec3(1.0, 2.0);
//^~~~ error[too-few-components]: 'vec3' needs 3 components, but the arguments give 2
//^~~~~~~~~~~~~~ note[add-components]: add ', 0.0' to the arguments to fill the 'vec3'
  vec2(1.0, 2.0, 3.0);
//               ^~~ error[unused-argument]: too many arguments: 'vec2' is full before the one at '3.0'
  mat3(mat2(1), 1.0);
//     ^~~~ error[matrix-from-matrix]: a matrix made from a matrix takes no other argument
  float(S(1.0, 1));
//      ^ error[constructor-argument]: can't make 'float' from 'S'
  S(1.0);
//^ error[argument-count]: the constructor of 'S' takes 2 arguments, not 1
  S(1, 1);
//  ^ error[argument-type]: argument 1 of 'S' must be 'float', not 'int'
//  ^ note[write-literal]: write '1.0' to make it 'float'; GLSL ES converts nothing by itself
  float[2](1.0, 2.0, 3.0);
//     ^ error[argument-count]: the constructor of 'float[2]' takes 2 arguments, not 3
  sampler2D(image);
//^~~~~~~~~ error[not-constructible]: 'sampler2D' has no constructor
  vec4(mat2(1)); mat2(vec3(1), vec3(2)); float(vec4(1)); mat4(mat2(1)); float[](1.0)[0];
}

//// webgl2 vertex: overloads
#version 300 es
float area(float side) { return side * side; }
//    ^~~~ note[overload]: there is 'area(float)'
float area(vec2 size) { return size.x * size.y; }
//    ^~~~ note[overload]: there is 'area(vec2)'
void main() {
  area(vec3(1));
//^~~~ error[no-matching-overload]: there is no 'area' that takes (vec3)
  mix(vec3(0), vec2(1), 0.5);
//^~~ error[no-matching-overload]: there is no 'mix' that takes (vec3, vec2, float)
//< note[overload]: there is 'mix(vec2, vec2, float)'
//< note[overload]: there is 'mix(vec3, vec3, float)'
}

//// webgl2 vertex: constant expressions fold through built-ins, matrices, structs and arrays
#version 300 es
struct S { int a[2]; mat2 m; };
const S s = S(int[](2, 3), mat2(1, 2, 3, 4));
float probe[s.a[1] + int((s.m * s.m)[1].y) + int(sqrt(16.0)) + (s == S(s.a, s.m) ? 100 : 0) + s.a.length()];
void main() { probe[131] = float(1 / 0); }
//                  ^~~ error[index-out-of-range]: index 131 is outside 'float[131]', whose indices are below 131
//                                 ^ warning[undefined-constant]: the constant that '/' gives is undefined: it divides by zero

//// webgl2 vertex: length() keeps its operand's effects, and then has no value
#version 300 es
void main() {
  float a[2];
  const int n = (a = a).length();
  float b[n];
//        ^ error[array-size-not-constant]: the array size at 'n' must be a constant integer expression
}

//// webgl1 vertex: whole arrays in ES 1.00, and a comma that is constant
struct S { float a[(1, 2)]; };
void main() {
  float a[2], b[2];
  S s, t;
  a = b;
//  ^ error[whole-array-in-es100]: in GLSL ES 1.00 '=' can't take 'float[2]', which is or holds an array; go element by element
  bool same = s == t;
//              ^~ error[whole-array-in-es100]: in GLSL ES 1.00 '==' can't take 'S', which is or holds an array; go element by element
}

//// webgl2 vertex: samplers and blocks are no ordinary values
#version 300 es
struct Material { sampler2D image; float gloss; };
uniform Material material;
uniform Block { float a; } block;
void f(Material m) { m.gloss = 1.0; }
//                   ^ error[read-only]: can't write to 'm': it is a sampler, or holds one
//              ^ note[declared-here]: 'm' is declared here
void main() {
  block;
//^~~~~ error[block-as-value]: the uniform block 'Block' is not a value; select one of its members
  bool same = block == block;
//                  ^~ error[operand-type]: '==' can't take 'Block'
  float gloss = (1, material).gloss;
//                            ^~~~~ error[sampler-struct-through-comma]: can't select 'gloss' from a struct with samplers that comes from ','
}

//// webgl2 vertex: constants that are copied again and again
#version 300 es
struct A { mat4 m[31]; };
struct B { A a[32]; };
const A a = A(mat4[](mat4(1) @repeat(30), mat4(1)@end));
const B b = B(A[](a @repeat(31), a@end));
void main() { @repeat(2200)b == b;@end }
//< error[too-much-folding]: this shader computes too much with constants

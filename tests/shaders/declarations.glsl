//// webgl1 vertex: scopes
float a;
//    ^ note[previous-declaration]: 'a' was first declared here
float a;
//    ^ error[redefinition]: 'a' is already defined in this scope
void f(int b) { int b; }
//                  ^ error[redefinition]: 'b' is already defined in this scope
//         ^ note[previous-declaration]: 'b' was first declared here
void main() {
  float a = a;
  for (int i = 0; i < 2; i++) { int i; }
//                                  ^ error[redefinition]: 'i' is already defined in this scope
//         ^ note[previous-declaration]: 'i' was first declared here
  if (a > 0.0) int c;
//                 ^ note[scope-ended]: 'c' is declared here, in a block or a loop that has ended
  c = 1;
//^ error[undeclared-identifier]: 'c' is not declared
}

//// webgl1 fragment: a missing precision is reported once, and a precision statement ends with its scope
void f() { precision highp float; float a; }
//< note[add-line]: 'precision mediump float;' can go here
uniform vec4 color;
//      ^~~~ error[missing-precision]: 'float' has no default precision here; add 'precision mediump float;' at the top of the shader
uniform float scale;
highp bool flag;
//    ^~~~ error[precision-not-allowed]: 'bool' takes no precision
precision highp vec2;
//              ^~~~ error[precision-statement-type]: a precision statement takes 'float', 'int' or a sampler, not 'vec2'
precision const int;
//        ^~~~~ error[expected-token]: syntax error: expected 'lowp', 'mediump' or 'highp' before 'const'
void main() { gl_FragColor = color * float(1); }

//// webgl2 vertex: qualifiers
#version 300 es
highp const float a = 1.0;
//    ^~~~~ error[qualifier-order]: 'const' must come before 'highp'
flat smooth out float b;
//   ^~~~~~ error[repeated-qualifier]: 'smooth' can't follow 'flat': the declaration has a qualifier of that kind already
const uniform float c;
//    ^~~~~~~ error[qualifier-not-allowed]: 'const' is not allowed on an interface variable
flat in float d;
//   ^~ error[misplaced-interpolation]: only a vertex shader's 'out' and a fragment shader's 'in' are interpolated
invariant uniform float e;
//< error[not-invariant]: only an output can be invariant
uniform;
//< error[qualifiers-alone]: 'uniform' and its qualifiers declare nothing; a type and a name must follow
struct S { const float f; };
//         ^~~~~ error[qualifier-not-allowed]: 'const' is not allowed on a struct's field
const float g() { return 1.0; }
//< error[qualifier-not-allowed]: 'const' is not allowed on a function's result
void h(const out float i) {}
//           ^~~ error[qualifier-not-allowed]: 'const' is not allowed on an output parameter
void main() { uniform float j; }
//            ^~~~~~~ error[only-at-global-scope]: 'uniform' is allowed only outside functions

//// webgl2 vertex: layouts
#version 300 es
layout(binding = 0) uniform sampler2D a;
//     ^~~~~~~ error[unknown-layout]: 'binding' is not a layout qualifier that WebGL has in this form and stage
layout(shared) uniform B { float b; };
//     ^~~~~~ error[only-std140]: WebGL has no 'shared' layout; write 'std140'
layout(location) in float c;
//     ^~~~~~~~ error[layout-needs-number]: 'location' must be followed by '=' and an integer literal
layout(location = 4294967295u) in float d;
//     ^~~~~~~~ error[layout-range]: 'location' must be from 0 to 2147483647
layout(location = 0) out float e;
//< error[misplaced-layout]: a location is allowed only on a single vertex input or fragment output
layout(location = 0) in float f, g;
//< error[misplaced-layout]: a location is allowed only on a single vertex input or fragment output
layout(row_major) uniform mat2 h;
//< error[misplaced-layout]: a matrix order is allowed only on a uniform block or its member
layout(location = 16) in float i;
//                             ^ error[location-out-of-range]: 'i' reaches past the last location: MAX_VERTEX_ATTRIBS is 16
layout(std140, row_major) uniform;
void main() {}

//// webgl2 vertex: arrays
#version 300 es
uniform int n;
float a[2][2];
//        ^ error[array-of-arrays]: there are no arrays of arrays; wrap the inner one in a struct
float b[n];
//      ^ error[array-size-not-constant]: the array size at 'n' must be a constant integer expression
float c[0];
//      ^ error[array-size-not-positive]: an array's size must be at least 1, not 0
float d[];
//    ^ error[missing-array-size]: the array 'd' needs a size
float[] e = float[](1.0), f = float[](1.0, 2.0);
void g;
//   ^ error[void-variable]: only a function's result, or its whole parameter list, can be 'void'
void main() { f[1] = e[0]; }

//// webgl2 vertex: structs and blocks
#version 300 es
struct A { float a; int a; };
//                      ^ error[redefinition]: 'a' is already defined in this scope
//               ^ note[previous-declaration]: 'a' was first declared here
struct B { struct C { float c; } c; };
//                ^ error[embedded-struct]: a struct can't be defined inside a struct or a block; define it first, and use its name
void f(struct D { float d; } d) {}
//            ^ error[struct-in-parameter]: a struct can't be defined in a parameter list; define it first, and use its name
out E { float e; };
//  ^ error[block-not-uniform]: the block 'E' must be 'uniform'
uniform F { sampler2D image; };
//          ^~~~~~~~~ error[sampler-in-block]: a uniform block can't hold a sampler; declare it as a plain uniform
uniform G { float g; };
//                ^ note[previous-declaration]: 'g' was first declared here
float g;
//    ^ error[redefinition]: 'g' is already defined in this scope
void main() { G; }
//            ^ error[not-a-value]: 'G' is a block's name, not a value

//// webgl2 vertex: a wide struct finds its fields
#version 300 es
struct Wide { float last @repeat(40), field@n@end; vec2 pair; };
uniform Wide wide;
void main() { gl_Position = vec4(wide.pair, wide.field17, wide.last); }

//// webgl2 vertex: the interface's types in ES 3.00
#version 300 es
struct S { float a; };
struct Nested { S s; };
in bool a;
// ^~~~ error[interface-type]: a vertex input can't be a boolean
in float b[2];
//       ^ error[interface-type]: a vertex input can't be an array
in S c;
//   ^ error[interface-type]: a vertex input can't be a struct
out int d;
//  ^~~ error[integer-needs-flat]: integers can't be interpolated; add 'flat' to the declaration that has 'int'
out S e[2];
//    ^ error[interface-type]: a varying can't be an array of structs
out Nested f;
//  ^~~~~~ error[interface-type]: a varying can't be a struct that holds an array, a struct or a boolean
uniform float g = 1.0;
//            ^ error[interface-initializer]: 'g' is part of the shader's interface, so it can't have an initialiser
sampler2D h;
//        ^ error[sampler-not-uniform]: 'h' is or holds a sampler, so it must be a uniform or a parameter
out S fine;
flat out uvec2 also_fine[2];
void main() {}

//// webgl1 vertex: the interface's types in ES 1.00
struct S { float a; };
attribute int a;
//        ^~~ error[interface-type]: a vertex input can't be an integer in ES 1.00
varying S b;
//        ^ error[interface-type]: a varying can't be a struct
varying mat2 fine[2];
void main() {}

//// webgl1 vertex: constants
uniform float u;
const float a;
//          ^ error[uninitialized-constant]: the constant 'a' needs an initialiser
const float b = u;
//              ^ error[constant-initializer]: the initialiser of the constant 'b' is not a constant expression; remove 'const'
void main() { float c[int(b)]; }

//// webgl1 vertex: functions
float a();
//    ^ note[previous-declaration]: 'a' was first declared here
int a() { return 1; }
//  ^ error[conflicting-declaration]: 'a' differs from its earlier declaration in its result's type
void b(out float x);
//   ^ note[previous-declaration]: 'b' was first declared here
void b(float x) {}
//   ^ error[conflicting-declaration]: 'b' differs from its earlier declaration in its parameters' qualifiers
void c();
//   ^ note[previous-declaration]: 'c' was first declared here
void c();
//   ^ error[repeated-prototype]: GLSL ES 1.00 allows one prototype of 'c'
void d() {}
//   ^ note[previous-declaration]: 'd' was first declared here
void d() {}
//   ^ error[redefinition]: 'd' is already defined in this scope
float sin(float x) { return x; }
//    ^~~ error[builtin-redefined]: 'sin' is a built-in function; choose another name
float sin(int x) { return sin(float(x)); }
float e() {}
//    ^ error[missing-return]: 'e' must return 'float', but has no 'return'
float f(bool early) { if (early) return 1.0; }
float g() { return; }
//          ^~~~~~ error[return-type]: 'g' must return 'float', not 'void'
void h() { return 1.0; }
//         ^~~~~~ error[return-value-in-void]: 'h' is 'void', so its 'return' takes no value
void i(out sampler2D image) {}
//                   ^~~~~ error[sampler-output]: a function can't give a sampler back
void j(int x, void) {}
//            ^~~~ error[void-variable]: only a function's result, or its whole parameter list, can be 'void'
void main(int count) { void local(); }
//   ^~~~ error[main-signature]: 'main' must be 'void main()'
//                          ^~~~~ error[local-function]: the function 'local' can't be declared inside another

//// webgl2 vertex: ES 3.00 can't overload a built-in, but may repeat a prototype
#version 300 es
float sin(int x) { return 1.0; }
//    ^~~ error[builtin-redefined]: 'sin' is a built-in function; choose another name
void f();
void f();
void main() {}

//// webgl2 vertex: jumps and switches
#version 300 es
uniform int n;
void main() {
  break;
//^~~~~ error[misplaced-jump]: 'break' must be inside a loop or a switch
  switch (n) { case 0: continue; }
//                     ^~~~~~~~ error[misplaced-jump]: 'continue' must be inside a loop
  switch (1.0) { default: break; }
//        ^~~ error[switch-type]: a switch needs an 'int' or a 'uint', not 'float'
  switch (n) { gl_PointSize = 1.0; case 0: break; }
//                          ^ error[statement-before-label]: a switch must start with a label
  switch (n) { case n: case 1u: break; }
//                  ^ error[case-label]: a label must be a constant 'int', like the switch's value, not a computed 'int'
//                          ^~ error[case-label]: a label must be a constant 'int', like the switch's value, not a constant 'uint'
//                          ^~ note[convert]: write 'int(1u)' to make it 'int'; GLSL ES converts nothing by itself
  switch (n) { case 1: case 2 - 1: break; }
//                     ^~~~ error[repeated-label]: the switch has 'case 1' already
//             ^~~~ note[previous-label]: the first 'case 1' is here
  switch (n) { case 0: { case 1: break; } }
//                       ^~~~ error[misplaced-label]: 'case' must stand directly inside a switch's braces
  switch (n) { default: }
//             ^~~~~~~ error[label-at-end]: the last 'default' needs a statement; add 'break;'
  switch (n) {}
  switch (n) { case 0: float; }
  while (bool more = n > 0) { more = false; }
  for (; int left = n;) {}
//           ^~~~ error[condition-type]: a condition must be 'bool', not 'int'; compare it with something
}

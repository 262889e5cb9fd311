//// webgl2 vertex: a missing semicolon, with a comment and blank lines after it
uniform float a // the first
//             ^ error[expected-token]: syntax error: expected ';' at the end of the line, after 'a'

uniform float b;
//// webgl2 vertex: after a struct
struct Light { vec3 tint; }
//                         ^ error[expected-token]: syntax error: expected ';' at the end of the line, after '}'
void main() {}
//// webgl2 vertex: a call that goes on in the next line lacks no semicolon
void main() {
  gl_Position = vec4(1.0
                     gl_PointSize);
//                   ^~~~~~~~~~~~ error[expected-token]: syntax error: expected ')' before 'gl_PointSize'
}
//// webgl2 vertex: the inner brace is the unclosed one
uniform bool on;
void main() {
  if (on) {
    for (int i = 0; i < 2; i++) {
//                              ^ note[unclosed-brace]: the '{' here is likely the one with no '}'
      gl_Position.x += 1.0;
  }
}
//< error[unexpected-end]: syntax error: the shader ends too early; expected '}'
//// webgl2 vertex: a function left open
float half_of(float x) {
//                     ^ note[unclosed-brace]: the '{' here is likely the one with no '}'
  return x / 2.0;
void main() {}
//          ^ error[expected-token]: syntax error: 'main' can't be defined inside another function; is a '}' missing above it?
//// webgl2 vertex: a cast of a literal
float x = (float)1;
//               ^ error[expected-token]: syntax error: expected ';' before '1'
//        ^~~~~~~~ note[no-casts]: GLSL has no casts; call the type, as in 'float(x)'
//// webgl2 vertex: other languages' names
float3x3 turn;
//< error[unknown-type]: 'float3x3' is not a known type
//< note[glsl-name]: 'float3x3' is another language's name; GLSL has 'mat3'
void main() { gl_Position = lerp(vec4(0.0), float4(1.0), 0.5); }
//                                          ^~~~~~ error[undeclared-identifier]: 'float4' is not declared
//                                          ^~~~~~ note[glsl-name]: 'float4' is another language's name; GLSL has 'vec4'
//// webgl2 vertex: declarations below their use
float twice(float x) { return x * 2.0; }
//    ^~~~~ note[overload]: there is 'twice(float)'
void main() {
  Light sun;
//^~~~~ error[unknown-type]: 'Light' is not a known type
  gl_PointSize = size() * scale;
//               ^~~~ error[undeclared-identifier]: 'size' is not declared
//                        ^~~~~ error[undeclared-identifier]: 'scale' is not declared
  gl_Position.xy = twice(vec2(1.0));
//                 ^~~~~ error[no-matching-overload]: there is no 'twice' that takes (vec2)
}
float size() { return 1.0; }
//    ^~~~ note[declared-below]: 'size' is declared here, below the call; move it up, or put its prototype above the call
vec2 twice(vec2 x) { return x * 2.0; }
//   ^~~~~ note[declared-below]: 'twice' is declared here, below the call; move it up, or put its prototype above the call
uniform float scale;
//            ^~~~~ note[declared-below]: 'scale' is declared here, below its use; move it up
struct Light { vec3 tint; };
//     ^~~~~ note[declared-below]: 'Light' is declared here, below its use; move it up
//// webgl2 vertex: too few components
uniform mat4 view;
attribute vec3 position;
vec4 widen(vec2 p) { return p; }
//                   ^~~~~~ error[return-type]: 'widen' must return 'vec4', not 'vec2'
//                          ^ note[add-components]: write 'vec4(p, 0.0, 1.0)' to make it 'vec4'
void main() {
  gl_Position = position;
//            ^ error[assignment-type]: can't assign 'vec3' to 'vec4'
//              ^~~~~~~~ note[add-components]: write 'vec4(position, 1.0)' to make it 'vec4'
  gl_Position = view * position;
//                   ^ error[operand-types]: '*' can't take 'mat4' and 'vec3'
//                     ^~~~~~~~ note[add-components]: write 'vec4(position, 1.0)' to make it 'vec4'
  gl_Position = (position + 1.0) * 2.0;
//            ^ error[assignment-type]: can't assign 'vec3' to 'vec4'
//                               ^ note[add-components]: write 'vec4(..., 1.0)' to make it 'vec4'
}

//// webgl1 vertex: a missing semicolon before a name
void main() {
  float a = 1.0, b;
  a = 2.0
//       ^ error[expected-token]: syntax error: expected ';' at the end of the line, after '2.0'
  b = a;
}

//// webgl1 vertex: a missing semicolon before a keyword
void main() {
  float a = 1.0
//             ^ error[expected-token]: syntax error: expected ';' at the end of the line, after '1.0'
  if (a > 0.0) return;
}

//// webgl1 vertex: a missing parenthesis
void main() { gl_Position = vec4(1.0; }
//                                  ^ error[expected-token]: syntax error: expected ')' before ';'

//// webgl1 vertex: a missing operand
void main() { float a = 1.0 + ; }
//                            ^ error[expected-token]: syntax error: expected an expression before ';'

//// webgl1 vertex: a missing brace
void main() {
//           ^ error[unexpected-end]: syntax error: the shader ends too early; expected '}'
//          ^ note[unclosed-brace]: the '{' here is likely the one with no '}'

//// webgl1 vertex: a semicolon alone is a statement, so not at global scope
void main() {};
//            ^ error[unexpected-token]: syntax error: ';' can't stand here

//// webgl1 vertex: a missing operator
void main() { float a = 2.0 (1.0 + 1.0); }
//                      ^~~ error[not-callable]: syntax error: the expression at '2.0' is no function's name or type, so it can't be called; is an operator missing?

//// webgl1 vertex: a type in parentheses is no cast
void main() { float a = (float) a; }
//                              ^ error[expected-token]: syntax error: expected ';' before 'a'
//                      ^~~~~~~~~ note[no-casts]: GLSL has no casts; call the type, as in 'float(x)'

//// webgl1 vertex: mistakes before a syntax error are reported with it
float f() { return 1; }
//          ^~~~~~ error[return-type]: 'f' must return 'float', not 'int'
//                 ^ note[write-literal]: write '1.0' to make it 'float'; GLSL ES converts nothing by itself
void main() { else }
//            ^~~~ error[unexpected-token]: syntax error: 'else' can't stand here

//// webgl1 vertex: a statement outside a function
float a;
a = 1.0;
//^ error[statement-outside-function]: the statement at '=' must be inside a function
void main() {}

//// webgl1 vertex: reserved words
float half;
//    ^~~~ error[reserved-word]: 'half' is a reserved word; choose another name

//// webgl2 vertex: the first declarator may have no name
#version 300 es
struct S { int a; };
float, a = 1.0, b[2];
S, s; S; float[2]; void;
int, 3;
// ^ error[expected-declarator]: syntax error: expected a variable's name after this ','
void main() { a = b[0] + float(s.a); }

//// webgl1 vertex: a struct's name may be reused, and (void) is an empty list
struct S { float S; };
void f(void) { S S = S(1.0); S.S = 2.0; }
void g(int S, S other) {}
void main() { f(void); }

//// webgl1 vertex: parentheses nest thousands deep
void main() { gl_PointSize = @repeat(5000)(@end 1.0 @repeat(5000))@end; }

//// webgl1 vertex: but not without end
void main() { gl_PointSize = @repeat(10000)(@end 1.0 @repeat(10000))@end; }
//< error[nesting-too-deep]: the code at '(' is nested too deeply to parse

//// webgl1 vertex: constants and swizzles fold as they go, so they cost no depth
void main() { vec2 v = vec2(1.0 @repeat(2000) + 1.0@end); v = v@repeat(1000).yx@end; }

//// webgl1 vertex: the deepest expression
void main() { float x; x = x @repeat(252) + x@end; }

//// webgl1 vertex: one more
void main() { float x; x = x @repeat(253) + x@end; }
//< error[tree-too-deep]: statements and expressions nest more than 256 deep at '='; split them up, using variables

//// webgl1 vertex: the deepest blocks, and the longest else-if chain
void f(bool b) { @repeat(126)if (b) b = b; else @end; }
void main() { @repeat(254){@end @repeat(254)}@end }

//// webgl1 vertex: one more block
void main() { @repeat(255){@end @repeat(255)}@end }
//< error[tree-too-deep]: statements and expressions nest more than 256 deep at '{'; split them up, using variables

//// webgl1 vertex: a branch on a constant costs one level, not two
void main() { @repeat(200)if (@n == 150) gl_PointSize = 1.0; else @end; }

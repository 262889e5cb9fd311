//// webgl1 vertex: a desktop shader with no spec gets the browser's refusal, and a note
#version 120
//< error[unsupported-version]: WebGL takes only '#version 100' and '#version 300 es'
//< note[desktop-spec]: '#version 120' is desktop GLSL, which glvet reads with '--spec desktop'
void main() {}
//// webgl1 vertex: and so does its state
void main() { gl_Position = gl_Vertex; }
//                          ^~~~~~~~~ error[undeclared-identifier]: 'gl_Vertex' is not declared
//                          ^~~~~~~~~ note[desktop-spec]: 'gl_Vertex' is desktop GLSL, which glvet reads with '--spec desktop'
//// desktop vertex: a later version
#version 400
//< error[desktop-version]: the spec 'desktop' takes versions 110, 120, 130, 140, 150 and 330, the last two 'core' or 'compatibility'; lower the version if the shader needs nothing later
//// desktop vertex: GLSL ES
#version 300 es
//< error[desktop-version]: the spec 'desktop' takes versions 110, 120, 130, 140, 150 and 330, the last two 'core' or 'compatibility'; for GLSL ES choose 'webgl1' or 'webgl2'
//// desktop vertex: a geometry shader
#version 150
layout(triangles) in;
//     ^~~~~~~~~ error[desktop-stage]: 'triangles' belongs to a geometry shader; only vertex and fragment shaders are taken
//                ^~ error[qualifiers-alone]: 'in' and its qualifiers declare nothing; a type and a name must follow
void main() {}
//// desktop vertex: what needs a later version
#version 110
in vec4 p;
//< error[needs-version]: 'in' or 'out' on a global needs '#version 130' or later
uniform float u = 1.0;
//            ^ error[needs-version]: a uniform's initialiser needs '#version 120' or later
void main() { int i = 1 % 2; float f = 1; round(f); mat2(mat3(f)); }
//                      ^ error[needs-version]: this operator needs '#version 130' or later
//                                     ^ error[initializer-type]: 'f' is 'float', but its initialiser is 'int'
//                                     ^ note[construct]: convert it with 'float(...)'; only an integer becomes a float by itself, and only from GLSL 1.20 on
//                                        ^~~~~ error[needs-version]: 'round' needs '#version 130' or later
//                                                       ^~~~ error[needs-version]: a matrix made from a matrix needs '#version 120' or later
//// desktop vertex: the core profile
#version 150
void main() { gl_Position = gl_Vertex + ftransform(); }
//                          ^~~~~~~~~ error[needs-compatibility]: 'gl_Vertex' is not in the core profile; write '#version 150 compatibility'
//                                      ^~~~~~~~~~ error[needs-compatibility]: 'ftransform' is not in the core profile; write '#version 150 compatibility'
//// desktop fragment: a paste
#define JOIN(a, b) a##b
float x = JOIN(1.0, +);
//        ^~~~ error[invalid-paste]: '##' must stand between two tokens that together make one
//// desktop fragment: a pragma
void main() {
#pragma optimize(on)
//      ^~~~~~~~ error[pragma-in-function]: the pragma at 'optimize' must stand outside functions
}
//// desktop fragment: functions and initialisers
#version 120
uniform float u, v = u;
//                   ^ error[uniform-initializer]: the initialiser of the uniform 'v' must be a constant expression
void f(float a, int b) {}
void f(int a, float) {}
//            ^~~~~ error[unnamed-parameter]: each parameter of a function's definition needs a name
void main() { f(1, 1); gl_FragColor = noise4(u); }
//            ^ error[ambiguous-call]: more than one 'f' takes these arguments once they are converted; convert them yourself
//                                    ^~~~~~ warning[noise-is-zero]: 'noise4' gives zero, as it does in most drivers; write a noise function of your own
//// desktop vertex: redeclarations
#version 150 compatibility
float a[];
void f() { a[3] = 1.0; }
float a[2];
//    ^ error[array-already-longer]: 'a' needs at least 4 elements, as an earlier index shows
uniform mat4 gl_ModelViewMatrix;
//           ^~~~~~~~~~~~~~~~~~ error[not-redeclarable]: 'gl_ModelViewMatrix' can't be redeclared here
out gl_PerVertex { vec4 gl_Position; };
void main() { gl_PointSize = 1.0; }
//            ^~~~~~~~~~~~ error[left-out-of-per-vertex]: 'gl_PointSize' is not among the members of the redeclared gl_PerVertex
//// desktop vertex: a block with too many leaves
#version 150
out Big { vec4 v; } big[2000];
//                  ^~~ error[too-many-members]: the shader's blocks and structs of varyings have more than 4096 components
void main() {}
//// desktop fragment target=essl300: a flaw
void f();
void main() { f(); }
//            ^ warning[flawed-shader]: this shader compiles, but can't be part of a program: it calls a function that it never defines; join the files of one stage into one
//            ^ error[unusable-shader]: the fragment shader can't be part of a program: it calls a function that it never defines; join the files of one stage into one
//// desktop fragment target=glsl130: a target that is too old
//< error[target-older-than-source]: GLSL 130 is older than the shader; choose glsl150 or later
#version 150
void main() {}
//// desktop fragment target=essl300: what ESSL lacks
#version 330
layout(origin_upper_left) in vec4 gl_FragCoord;
//                                ^~~~~~~~~~~~ error[target-lacks]: the target essl300 has no origin_upper_left; subtract gl_FragCoord.y from a uniform that holds the height
noperspective in vec4 v;
//                    ^ error[target-needs-extension]: WebGL 2 has noperspective only with the extension NV_shader_noperspective_interpolation; grant that, or multiply by w and by gl_FragCoord.w yourself
uniform samplerBuffer b;
layout(location = 0, index = 1) out vec4 second;
//                                       ^~~~~~ error[target-needs-extension]: WebGL 2 has a second source for blending only with the extension WEBGL_blend_func_extended; grant that, or draw in two passes
void main() { second = v + gl_FragCoord + texelFetch(b, gl_PrimitiveID) + gl_ClipDistance[0]; }
//                                        ^~~~~~~~~~ error[target-lacks]: the target essl300 has no samplerBuffer; keep the data in a 2D texture and use texelFetch
//                                                      ^~~~~~~~~~~~~~ error[target-lacks]: the target essl300 has no gl_PrimitiveID; pass the number in a flat varying
//                                                                        ^~~~~~~~~~~~~~~ error[target-needs-extension]: WebGL 2 has gl_ClipDistance only with the extension WEBGL_clip_cull_distance; grant that, or pass a varying and 'discard'
//// desktop vertex target=essl300: the same in a vertex shader
#version 150 compatibility
in vec4 p[2];
//      ^ error[target-lacks]: the target essl300 has no arrays of vertex inputs; declare one input for each element
void main() { gl_ClipVertex = p[0]; }
//            ^~~~~~~~~~~~~ error[target-needs-extension]: WebGL 2 has gl_ClipVertex only with the extension WEBGL_clip_cull_distance; grant that, or remove it if no clip plane is enabled

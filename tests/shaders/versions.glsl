//// webgl2 fragment: ES 3.00 without its #version line
precision mediump float;
in vec2 uv;
//< error[in-out-needs-es300]: 'in' on a global needs '#version 300 es' as the first line; in GLSL ES 1.00 use 'varying'
out vec4 color;
//< error[in-out-needs-es300]: 'out' on a global needs '#version 300 es' as the first line; in GLSL ES 1.00 use 'gl_FragColor'
uniform sampler2D image;
void main() {
  color = texture(image, uv);
//        ^~~~~~~ error[needs-es300]: 'texture' belongs to GLSL ES 3.00; start the shader with '#version 300 es' and use WebGL 2
//        ^~~~~~~ note[did-you-mean]: did you mean 'texture2D'?
  uint count;
//^~~~ error[needs-es300]: 'uint' belongs to GLSL ES 3.00; start the shader with '#version 300 es' and use WebGL 2
  int odd = 3 % 2;
//            ^ error[remainder-needs-es300]: the operator '%' needs '#version 300 es'; in GLSL ES 1.00 use mod() on floats
  int bits = 1 << 2;
//             ^~ error[operator-needs-es300]: the operator '<<' needs GLSL ES 3.00; start the shader with '#version 300 es' and use WebGL 2
  float[2] pair;
//     ^ error[feature-needs-es300]: an array size before the name needs GLSL ES 3.00; start the shader with '#version 300 es' and use WebGL 2
}

//// webgl2 vertex: a layout without #version
layout(location = 0) in vec4 position;
//                   ^~ error[expected-token]: syntax error: expected ';' before 'in'
//< note[es300-word]: 'layout' is a keyword only after '#version 300 es'

//// webgl1 vertex: a switch in ES 1.00
void main() { switch (1) {} }
//            ^~~~~~ error[needs-es300]: 'switch' belongs to GLSL ES 3.00; start the shader with '#version 300 es' and use WebGL 2

//// webgl2 fragment: ES 1.00 under #version 300 es
#version 300 es
precision mediump float;
uniform sampler2D image;
void main() { gl_FragColor = texture2D(image, vec2(0)); }
//            ^~~~~~~~~~~~ error[only-in-es100]: 'gl_FragColor' is not in GLSL ES 3.00
//            ^~~~~~~~~~~~ note[declare-output]: declare an output, such as 'out vec4 color;', and write to that
//                           ^~~~~~~~~ error[only-in-es100]: 'texture2D' is not in GLSL ES 3.00
//                           ^~~~~~~~~ note[did-you-mean]: did you mean 'texture'?

//// webgl2 vertex: varying in ES 3.00
#version 300 es
varying vec2 uv;
//< error[removed-in-es300]: 'varying' is not in GLSL ES 3.00; write 'out'

//// webgl1 vertex: what belongs to the other stage
void main() {
  gl_FragColor = vec4(1);
//^~~~~~~~~~~~ error[wrong-stage]: 'gl_FragColor' exists only in a fragment shader
  discard;
//^~~~~~~ error[wrong-stage]: 'discard' exists only in a fragment shader
}

//// webgl1 fragment: an attribute in a fragment shader
attribute mediump vec4 position;
//< error[wrong-stage]: 'attribute' exists only in a vertex shader
void main() {}

//// webgl1 fragment: an extension that the page has not enabled
void main() { gl_FragColor.x = dFdx(1.0); }
//                             ^~~~ error[extension-not-granted]: 'dFdx' needs the extension OES_standard_derivatives, which the page has not enabled with getExtension()

//// webgl1 fragment OES_standard_derivatives EXT_frag_depth: a directive applies from where it stands
void early() { gl_FragColor.x = dFdx(1.0); }
//                              ^~~~ error[extension-not-enabled]: 'dFdx' needs '#extension GL_OES_standard_derivatives : enable' at the top of the shader
//< note[add-line]: '#extension GL_OES_standard_derivatives : enable' can go here
//< note[code-starts-here]: the code starts here
//< note[code-starts-here]: the code starts here
#extension GL_OES_standard_derivatives : enable
//< warning[late-extension]: '#extension' should come before all code; it applies only from here on
#extension GL_EXT_frag_depth : warn
//< warning[late-extension]: '#extension' should come before all code; it applies only from here on
void main() { gl_FragDepthEXT = dFdx(1.0); }
//            ^~~~~~~~~~~~~~~ warning[extension-used]: 'gl_FragDepthEXT' comes from the extension GL_EXT_frag_depth

//// webgl2 vertex NV_shader_noperspective_interpolation: a keyword that needs its directive
#version 300 es
noperspective out float depth;
//< error[extension-not-enabled]: 'noperspective' needs '#extension GL_NV_shader_noperspective_interpolation : enable' at the top of the shader

//// webgl1 fragment WEBGL_draw_buffers: more buffers need the directive, but the constant doesn't
void main() {
  mediump float eight[gl_MaxDrawBuffers];
  gl_FragData[1] = vec4(eight[7]);
//            ^ error[frag-data-index]: gl_FragData has only index 0, unless WebGL 1 has '#extension GL_EXT_draw_buffers : enable'
}

//// webgl2 fragment: ES 1.00 in WebGL 2 has one buffer
void main() { for (int i = 0; i < 1; i++) gl_FragData[i] = vec4(1); }
//                                                   ^ error[index-not-constant]: 'gl_FragData' can be indexed only by a constant expression, as it is an array of one in WebGL 2

//// webgl2 vertex WEBGL_clip_cull_distance: distances are sized by constant indices, or by a redeclaration
#version 300 es
#extension GL_ANGLE_clip_cull_distance : enable
out float gl_CullDistance[2];
uniform int i;
void main() {
  gl_ClipDistance[2] = float(gl_ClipDistance.length());
  gl_CullDistance[i] = 1.0;
  gl_ClipDistance[i] = 1.0;
//               ^ error[index-not-constant]: 'gl_ClipDistance' can be indexed only by a constant expression, as it is an array that no redeclaration has sized
  gl_ClipDistance[8] = 1.0;
//                ^ error[index-out-of-range]: index 8 is outside 'float[]', whose indices are below 8
}
out float gl_ClipDistance[4];
//        ^~~~~~~~~~~~~~~ error[late-redeclaration]: 'gl_ClipDistance' can be redeclared only once, before its first use

//// webgl2 vertex WEBGL_clip_cull_distance: bad redeclarations
#version 300 es
#extension GL_ANGLE_clip_cull_distance : enable
flat out float gl_ClipDistance[2];
//             ^~~~~~~~~~~~~~~ error[builtin-redeclaration]: 'gl_ClipDistance' can be redeclared only as an 'out' array of float
out float gl_CullDistance[9];
//        ^~~~~~~~~~~~~~~ error[too-many-distances]: gl_CullDistance has 9 elements, but the device allows 8
void main() { int n = gl_ClipDistance.length(); }
//                                    ^~~~~~ error[unsized-distances]: 'gl_ClipDistance' has no length until it is redeclared with a size or indexed by a constant

//// webgl2 fragment EXT_conservative_depth: depth layouts
#version 300 es
#extension GL_EXT_conservative_depth : enable
layout(depth_less, depth_any) out highp float gl_FragDepth;
//                 ^~~~~~~~~ error[conflicting-layout]: 'depth_any' contradicts an earlier layout qualifier
layout(depth_less) out highp float other;
//< error[misplaced-layout]: a depth layout is allowed only on gl_FragDepth
void main() {}

//// webgl2 vertex OVR_multiview2: views
#version 300 es
#extension GL_OVR_multiview2 : enable
layout(num_views = 2) in;
layout(num_views = 3) in;
//< error[conflicting-layout]: 'layout' contradicts an earlier layout qualifier
void main() { gl_PointSize = float(gl_ViewID_OVR); }

//// webgl2 fragment OES_shader_multisample_interpolation: interpolants
#version 300 es
#extension GL_OES_shader_multisample_interpolation : enable
sample in highp vec2 uv[2];
void main() {
  interpolateAtCentroid(uv[1]);
  interpolateAtCentroid(uv[1].x);
//                            ^ error[not-an-interpolant]: can't interpolate 'float': it must be one of the shader's own 'in' variables, or an element of one
}

//// webgl2 fragment WEBGL_blend_func_extended: a second source shares the location, and has its own limit
#version 300 es
#extension GL_EXT_blend_func_extended : enable
layout(location = 0, index = 0) out highp vec4 color;
layout(location = 0, index = 1) out highp vec4 weight;
layout(location = 1) out highp vec4 third;
//                                  ^~~~~ error[location-out-of-range]: 'third' reaches past the last location: MAX_DUAL_SOURCE_DRAW_BUFFERS_WEBGL is 1
void main() {}

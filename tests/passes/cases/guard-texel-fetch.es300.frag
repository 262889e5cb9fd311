#version 300 es
uniform lowp sampler2D image;
uniform highp usampler2DArray layers;
uniform mediump ivec4 at;
out mediump vec4 color;
void main() {
  color = texelFetch(image, at.xy, 0) + vec4(texelFetchOffset(layers, at.xyz, at.w, ivec2(1, -1)));
}

//! faults without the pass
in main: a texel fetch is not guarded
in main: a texel fetch is not guarded

//! output
#version 300 es
precision highp float;
precision highp int;
uniform lowp sampler2D _uimage;
uniform highp usampler2DArray _ulayers;
uniform mediump ivec4 _uat;
layout(location = 0) out mediump vec4 _ucolor;

lowp vec4 _f0(lowp sampler2D _l0, highp ivec2 _l1, highp int _l2) {
  if (all(lessThan(uvec2(_l1), uvec2(textureSize(_l0, _l2))))) {
    return texelFetch(_l0, _l1, _l2);
  }
  return vec4(0.0);
}

highp uvec4 _f1(highp usampler2DArray _l0, highp ivec3 _l1, highp int _l2, highp ivec2 _l3) {
  _l1 += ivec3(_l3, 0);
  if (_l2 < 0) {
    return uvec4(0u);
  }
  highp ivec2 _l4 = ivec2(textureSize(_l0, 0)) >> (min(_l2, 31) & 31);
  if (_l4 == ivec2(0) || ivec2(textureSize(_l0, _l2)) != max(_l4, 1)) {
    return uvec4(0u);
  }
  if (all(lessThan(uvec3(_l1), uvec3(textureSize(_l0, _l2))))) {
    return texelFetch(_l0, _l1, _l2);
  }
  return uvec4(0u);
}

void main() {
  _ucolor = vec4(0.0);
  _ucolor = _f0(_uimage, _uat.xy, 0) + vec4(_f1(_ulayers, _uat.xyz, _uat.w, ivec2(1, -1)));
}

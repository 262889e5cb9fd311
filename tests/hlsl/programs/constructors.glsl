// Every form of constructor, and the built-ins that need a helper.
//! vertex
#version 300 es
in vec4 position;
out vec4 v;
void main() { gl_Position = position; v = vec4(position.xy, position.yx * vec2(0.6, -0.7)) * 0.4 + vec4(0.51, 0.47, 0.52, 0.43); }
//! fragment
#version 300 es
precision highp float;
precision highp int;
in vec4 v;
layout(location = 0) out vec4 colors[8];

void main() {
  mat2 small = mat2(v);
  mat4 large = mat4(small) + mat4(v.z + 1.0) + mat4(mat3x2(v.wzy, small[1], v)) + outerProduct(v, v.wxzy);
  mat3 middle = mat3(large);
  mat2x3 narrow = mat2x3(mat4x2(large));
  colors[0] = vec4(float(small), vec2(middle) * 0.2, vec3(v.w, narrow).z) + vec4(bvec2(v.x - v.x, v), ivec2(v * 3.0)) * 0.1;
  colors[1] = abs(inverse(large) * v + vec4(inverse(middle) * v.xyz, (v.xy * inverse(small + mat2(2))).y));
  colors[2] = vec4(outerProduct(v.xyz, v.zw) * v.xy, (transpose(narrow) * matrixCompMult(middle, middle))[1].y * 0.05);
  colors[3] = vec4(asinh(v.x - 0.5) + 0.5, acosh(v.y + 1.0) * 0.5, atanh(v.z * 0.7), tanh(v.w * 200.0 - 90.0) * 0.5 + 0.5);
  colors[4] = vec4(mod(v.xy - 0.5, 0.31), atan(v.zw - 0.5, v.xy - 0.49) * 0.15 + 0.5);
  colors[5] = vec4(refract(v.x, v.y, 0.8), reflect(v.z, v.w), faceforward(v.x, v.y - 0.5, v.z), normalize(v.w - 0.5)) * 0.4 + 0.5;
  colors[6] = mix(smoothstep(0.2, 0.8, v), step(0.5, v) * sign(v.x - 0.5), lessThan(v, v.yzwx));
  colors[7] = vec4(unpackSnorm2x16(packSnorm2x16(v.xy - 0.5)) + 0.5, unpackHalf2x16(packHalf2x16(v.zw))) *
              unpackUnorm2x16(packUnorm2x16(v.yz)).xyyx + float(isnan(v.x) || isinf(v.y));
}

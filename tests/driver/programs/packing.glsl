#version 300 es
precision highp float;
precision highp int;
uniform vec2 v;
layout(location = 0) out vec4 snorm;
layout(location = 1) out vec4 unorm;
layout(location = 2) out vec4 halves;
vec2 parts(uint bits) { return vec2(bits & 0xFFFFu, bits >> 16); }
void main() {
  snorm = vec4(parts(packSnorm2x16(v)), unpackSnorm2x16(packSnorm2x16(v)));
  unorm = vec4(parts(packUnorm2x16(v)), unpackUnorm2x16(packUnorm2x16(v)));
  halves = vec4(parts(packHalf2x16(v)), unpackHalf2x16(packHalf2x16(v)) * 1024.0);
}
//! set v 0.25 -2
//! expect 8192 32769 0.250008 -1  16384 0 0.250004 0  13312 49152 256 -2048
//! set v 65504 -3.0517578125e-05
//! expect 32767 65535 1 -0.0000305  65535 0 1 0  31743 33280 67076096 -0.03125

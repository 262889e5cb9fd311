#version 300 es
// Each constant reads back to its bits.
//! golden essl glsl150
precision highp float;
precision highp int;
uniform float one;
uniform int lowest;
uniform uint all_ones;
layout(location = 0) out vec4 exact;
layout(location = 1) out vec4 special;
layout(location = 2) out vec4 shapes;
void main() {
  exact = vec4(floatBitsToUint(one * 0.1) == 0x3DCCCCCDu, floatBitsToUint(one * 3.4028235e38) == 0x7F7FFFFFu,
               lowest == 0x80000000, all_ones == 0xFFFFFFFFu);
  special = vec4(isinf(one * 1e39), one * -1e39 < -3e38, isnan(one + (1e39 - 1e39)), 1.0 / (one > 0.0 ? -0.0 : one) < 0.0);
  shapes = vec4(mat2x3(2.0) * vec2(one, 3), (mat2(2, 2, 2, 2) * vec2(one)).x);
}
//! set one 1
//! set lowest -2147483648
//! set all_ones 4294967295
//! expect 1 1 1 1  1 1 1 1  2 6 0 4

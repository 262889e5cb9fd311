#version 300 es
// Bits travel as two halves, which floats hold exactly.
precision highp float;
precision highp int;
uniform float number;
uniform uint bits;
layout(location = 0) out vec4 casts;
layout(location = 1) out vec4 vectors;
void main() {
  uint seen = floatBitsToUint(number);
  casts = vec4(seen >> 16, seen & 0xFFFFu, uintBitsToFloat(bits) == number, intBitsToFloat(int(bits)) == number);
  vectors = vec4(equal(floatBitsToInt(vec2(number, 1.0)), ivec2(bits, 0x3F800000)),
                 equal(uintBitsToFloat(uvec3(bits, 0x40000000u, 0u)).xy, vec2(number, 2.0)));
}
//! set number 0.1
//! set bits 1036831949
//! expect 15820 52429 1 1  1 1 1 1
//! set number -3.4028234e38
//! set bits 4286578687
//! expect 65407 65535 1 1  1 1 1 1
//! set number 1.17549435e-38
//! set bits 8388608
//! expect 128 0 1 1  1 1 1 1
//! set number 1023.99994
//! set bits 1149239295
//! expect 17535 65535 1 1  1 1 1 1
//! set number -0
//! set bits 2147483648
//! expect 32768 0 1 1  1 1 1 1
//! set number inf
//! set bits 2139095040
//! expect 32640 0 1 1  1 1 1 1

#include "d3d9/bytecode.h"

namespace glvet::d3d9 {

uint32_t register_count(Profile profile, Bank bank) {
  // Where the count depends on the device, it is the most that any may have; for a vertex shader's floats, what all
  // hardware has.
  static constexpr auto kCounts = [] {
    std::array<std::array<uint16_t, kProfiles.size()>, static_cast<size_t>(Bank::None) + 1> counts{};
    const auto row = [&](Bank which) -> auto& { return counts[static_cast<size_t>(which)]; };
    // clang-format off
    //                      vs_1_1  2_0  2_x   3_0  ps_1_1 1_2 1_3 1_4  2_0 2_x   3_0
    row(Bank::Temporary)    = { 12,  12,  32,   32,      2,  2,  2,  6,  32, 32,   32};
    row(Bank::Input)        = { 16,  16,  16,   16,      2,  2,  2,  2,   2,  2,   10};
    row(Bank::Float)        = {256, 256, 256,  256,      8,  8,  8,  8,  32, 32,  224};
    row(Bank::Address)      = {  1,   1,   1,    1,      0,  0,  0,  0,   0,  0,    0};
    row(Bank::Texture)      = {  0,   0,   0,    0,      4,  4,  4,  6,   8,  8,    0};
    row(Bank::Raster)       = {  3,   3,   3,    0,      0,  0,  0,  0,   0,  0,    0};
    row(Bank::ColorVarying) = {  2,   2,   2,    0,      0,  0,  0,  0,   0,  0,    0};
    row(Bank::Output)       = {  8,   8,   8,   12,      0,  0,  0,  0,   0,  0,    0};
    row(Bank::Int)          = {  0,  16,  16,   16,      0,  0,  0,  0,   0, 16,   16};
    row(Bank::Bool)         = {  0,  16,  16,   16,      0,  0,  0,  0,   0, 16,   16};
    row(Bank::Color)        = {  0,   0,   0,    0,      0,  0,  0,  0,   4,  4,    4};
    row(Bank::Depth)        = {  0,   0,   0,    0,      0,  0,  0,  0,   1,  1,    1};
    row(Bank::Sampler)      = {  0,   0,   0,    4,      0,  0,  0,  0,  16, 16,   16};
    row(Bank::Counter)      = {  0,   1,   1,    1,      0,  0,  0,  0,   0,  0,    1};
    row(Bank::Pixel)        = {  0,   0,   0,    0,      0,  0,  0,  0,   0,  0,    2};
    row(Bank::Label)        = {  0,  16,  16, 2048,      0,  0,  0,  0,   0, 16, 2048};
    row(Bank::Predicate)    = {  0,   0,   1,    1,      0,  0,  0,  0,   0,  1,    1};
    // clang-format on
    return counts;
  }();
  return kCounts[static_cast<size_t>(bank)][static_cast<size_t>(profile)];
}

bool Instruction::writes_register() const {
  if (operand_count == 0) return false;
  const Role first = role(0);
  return first == Role::Result || first == Role::AddressResult || first == Role::PredicateResult ||
         first == Role::StageResult || first == Role::TemporaryResult;
}

}  // namespace glvet::d3d9

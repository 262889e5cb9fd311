#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "enum_set.h"

namespace glvet {

enum class Limit : uint8_t {
#define LIMIT(id, name, desktop, webgl1_minimum, webgl2_minimum) id,
#include "resource_limits.def"
#undef LIMIT
  Count
};
constexpr size_t kLimitCount = static_cast<size_t>(Limit::Count);
using LimitSet = EnumSet<Limit>;
static_assert(kLimitCount <= 32, "LimitSet needs more bits");

struct LimitInfo {
  std::string_view name;  // as `getParameter` knows it
  int32_t desktop;
  int32_t webgl1_minimum;
  int32_t webgl2_minimum;
};

inline constexpr std::array<LimitInfo, kLimitCount> kLimits = {{
#define LIMIT(id, name, desktop, webgl1_minimum, webgl2_minimum) {name, desktop, webgl1_minimum, webgl2_minimum},
#include "resource_limits.def"
#undef LIMIT
}};

constexpr const LimitInfo& info(Limit limit) { return kLimits[static_cast<size_t>(limit)]; }

// The device's limits; a desktop GPU's until the host says otherwise.
class ResourceLimits {
 public:
  constexpr ResourceLimits() {
    for (size_t index = 0; index < kLimitCount; ++index) values_[index] = kLimits[index].desktop;
  }

  constexpr int32_t& operator[](Limit limit) { return values_[static_cast<size_t>(limit)]; }
  constexpr int32_t operator[](Limit limit) const { return values_[static_cast<size_t>(limit)]; }

 private:
  std::array<int32_t, kLimitCount> values_{};
};

}  // namespace glvet

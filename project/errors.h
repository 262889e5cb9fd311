#pragma once

#include <string>
#include <string_view>

#include "host.h"

namespace project {

// In rising order of gravity: a run ends with the greatest that it met.
enum class Exit { Valid, Refused, Usage, Failed };

// The user's text, for a message. Whoever shows the message escapes it.
inline std::string in_quotes(std::string_view text) {
  constexpr size_t kLongest = 300;
  std::string quoted = "'";
  return quoted.append(text.substr(0, kLongest)).append(text.size() > kLongest ? "...'" : "'");
}

}  // namespace project

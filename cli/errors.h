#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace cli {

// In rising order of gravity: a run ends with the greatest that it met.
enum class Exit { Valid, Refused, Usage, Failed };

// Wrong usage, a request that can't be read, or a file that can't be read or written.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The user's text, for a message. Whoever shows the message escapes it.
inline std::string in_quotes(std::string_view text) {
  constexpr size_t kLongest = 300;
  std::string quoted = "'";
  return quoted.append(text.substr(0, kLongest)).append(text.size() > kLongest ? "...'" : "'");
}

}  // namespace cli

// Bytes in JSON: base64 with padding, as RFC 4648 has it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace cli {

inline constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

inline std::string to_base64(std::string_view bytes) {
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += 3) {
    const size_t count = std::min<size_t>(bytes.size() - at, 3);
    uint32_t group = 0;
    for (size_t byte = 0; byte < 3; ++byte)
      group = group << 8 | (byte < count ? static_cast<uint8_t>(bytes[at + byte]) : 0U);
    for (size_t digit = 0; digit < 4; ++digit)
      text += digit <= count ? kBase64Digits[group >> (18 - 6 * digit) & 63] : '=';
  }
  return text;
}

}  // namespace cli

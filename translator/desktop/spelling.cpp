#include "desktop/spelling.h"

#include <algorithm>

#include "known_names.h"

namespace glvet::desktop {
namespace {

constexpr std::string_view kOwnPrefix = "glvet_";

std::string escaped(std::string_view name) {
  std::string text = std::string(kOwnPrefix) + 'x';
  for (const char c : name) {
    const size_t code = std::string_view("_.[]").find(c);
    if (code != std::string_view::npos) text += '_';
    text += code != std::string_view::npos ? static_cast<char>('0' + code) : c;
  }
  return text;
}

}  // namespace

std::string as_identifier(std::string_view name) {
  if (name.starts_with("gl_")) {
    std::string text = std::string(kOwnPrefix).append(name.substr(3));
    std::erase_if(text, [](char c) { return c == '[' || c == ']'; });
    return text;
  }
  const bool is_plain = name.find_first_of(".[") == std::string_view::npos &&
                        name.find("__") == std::string_view::npos && !name.starts_with(kOwnPrefix);
  return is_plain ? std::string(name) : escaped(name);
}

std::string as_webgl_identifier(std::string_view name) {
  const NameId known{static_cast<uint32_t>(std::ranges::find(kKnownNames, name) - kKnownNames.begin())};
  const bool is_reserved = word(known).kind(Vocabulary::Es300) != WordKind::Name || name.starts_with("webgl_") ||
                           name.starts_with("_webgl_") || name.starts_with("GL_");
  return is_reserved ? escaped(name) : as_identifier(name);
}

}  // namespace glvet::desktop

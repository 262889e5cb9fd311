// Showing untrusted text on a terminal.
#pragma once

#include <string>
#include <string_view>

namespace project {

struct Shown {
  std::string text;
  size_t width = 0;  // in columns
};

// Appends `bytes` with tabs as spaces, and with whatever is invisible, a control or not UTF-8 spelled out: <U+202E>.
void show(std::string_view bytes, Shown& shown);
std::string printable(std::string_view bytes);

enum class Style { Strong, Error, Warning, Note, Caret };
// In colour only where standard error is a terminal that wants it.
std::string styled(Style style, std::string_view text);

}  // namespace project

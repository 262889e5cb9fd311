#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace project {

// Writes one line of ASCII JSON from front to back. A reply may list half a million variables, and building them as a
// document first takes seconds and several times their size.
class JsonWriter {
 public:
  // Each of these writes a list's item, or the value of the key before it. `contents` writes what is inside.
  void value(std::string_view text);
  template <std::integral Number>
  void value(Number number) {
    separate();
    if constexpr (std::same_as<Number, bool>) {
      text_ += number ? "true" : "false";
    } else {
      text_ += std::to_string(number);
    }
  }
  // JSON has no infinity or NaN, so those are null.
  void real(double number);
  void object(std::invocable auto contents) { enclose('{', contents, '}'); }
  void list(std::invocable auto contents) { enclose('[', contents, ']'); }

  JsonWriter& key(std::string_view name);
  void member(std::string_view name, const auto& content) { key(name).value(content); }

  // Copies the members of an object that is JSON already, in ASCII. Throws if it is not.
  void members_of(std::string_view object);

  std::string take_line() { return std::move(text_ += '\n'); }

 private:
  void separate();
  void enclose(char opening, auto contents, char closing) {
    separate();
    text_ += opening;
    contents();
    text_ += closing;
  }

  std::string text_;
};

}  // namespace project

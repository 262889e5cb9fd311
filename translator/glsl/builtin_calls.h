#pragma once

#include <vector>

#include "builtins.h"
#include "glsl/capabilities.h"

namespace glvet {

// Spells built-in functions for a dialect, and remembers the helpers and the capabilities that those spellings need.
class BuiltinCalls {
 public:
  BuiltinCalls(Stage stage, Dialect dialect, Switches switches, Capabilities& needed, TextBuffer& out);

  void print_name(const BuiltinOverload& overload) {
    const auto vocabularies = overload.availability.vocabularies;
    const bool is_plain = (vocabularies.has(Vocabulary::Es300) || vocabularies.empty()) &&
                          overload.availability.extension == Extension::None && !is_helper(overload) &&
                          !(dialect_.is_legacy() && keyword_type(overload.parameters[0]).is_sampler());
    if (is_plain) {
      out_ << kKnownNames[overload.name.index];
    } else {
      print_special_name(overload);
    }
  }
  void print_helpers();
  // Whether an ES dialect may need helpers, which rely on the default precisions.
  static bool emulates_any(Switches switches) {
    return switches.has_any({Switch::EmulateIntegerAbs, Switch::EmulateIsnan, Switch::EmulateAtan2});
  }

 private:
  bool is_helper(const BuiltinOverload& overload) const {
    return dialect_.is_desktop_below(overload.glsl_version) || (emulates_any_ && is_emulated(overload));
  }
  bool is_emulated(const BuiltinOverload& overload) const;
  void print_special_name(const BuiltinOverload& overload);
  void print_lookup_name(const BuiltinOverload& overload);
  void print_legacy_lookup_name(const BuiltinOverload& overload);
  void use_helper(BuiltinFunction function);
  void print_helper_text(std::string_view text);
  void print_vector_form(const BuiltinOverload& overload);

  Stage stage_;
  Dialect dialect_;
  Switches switches_;
  bool emulates_any_;
  Capabilities& needed_;
  TextBuffer& out_;
  uint32_t used_helpers_ = 0;  // a bit for each row
  std::vector<const BuiltinOverload*> vector_forms_;
};

}  // namespace glvet

// What the verifier's files share.
#pragma once

#include <string>
#include <string_view>

#include "shader.h"

namespace glvet {

class Faults {
 public:
  explicit Faults(const Tree& tree) : tree_(tree) {}

  // Says which function the next faults are in; none is the global scope.
  void enter(FunctionId function) { function_ = function; }

  // Gives `holds`.
  bool expect(bool holds, std::string_view fault, NameId subject = {}) {
    if (holds) return true;
    if (function_)
      text_.append("in ").append(tree_[function_].name ? tree_[tree_[function_].name] : "a helper") += ": ";
    text_ += fault;
    if (subject) text_.append(": ") += tree_[subject];
    text_ += '\n';
    return false;
  }

  const std::string& text() const { return text_; }

 private:
  const Tree& tree_;
  FunctionId function_{};
  std::string text_;
};

}  // namespace glvet

// Prints a WebGL shader that can replace the source. It takes trees that no safety pass has seen, as the browser adds
// its own.
#pragma once

#include <optional>
#include <string>

#include "diagnostics.h"
#include "minify/minify.h"
#include "text/text_buffer.h"

namespace glvet {

class ShipPrinter {
 public:
  ShipPrinter(bool of_variants, Namer& names, TextBuffer& out) : minifier_(of_variants), names_(names), out_(out) {}

  // Each uses the tree up, and reports one that grows too large. Variants are all surveyed before the
  // first is printed, from a new tree.
  bool survey(Shader& shader, const TranslateOptions& options, Diagnostics& diagnostics);
  std::optional<std::string> print(Shader& shader, const TranslateOptions& options, Diagnostics& diagnostics);

 private:
  Minifier minifier_;
  Namer& names_;
  TextBuffer& out_;
  CompactStyle style_;
};

// Shipped code has the author's names.
void restore_interface_names(ShaderInterface& interface);

}  // namespace glvet

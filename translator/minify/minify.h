// The minifier: a few changes to the tree, short names and default precisions, for the GLSL printer's compact style.
#pragma once

#include <optional>
#include <vector>

#include "glsl/compact_style.h"
#include "glsl/dialect.h"
#include "minify/census.h"
#include "minify/link_names.h"
#include "minify/precisions.h"
#include "minify/short_names.h"
#include "text/namer.h"

namespace glvet {

// Readies one tree for printing, or several variants of one source so that they read alike. It must outlive the
// printing, as it holds the names.
class Minifier {
 public:
  explicit Minifier(bool of_variants = false) : census_(of_variants) {}

  // Shortens the interface's names too, in the code and in `interface`, which is one of the pair's.
  void link(const ShaderInterface& vertex, const ShaderInterface& fragment, ShaderInterface& interface);
  // Takes a tree that is ready for the printer. Of variants, survey all before the first is named.
  CompactStyle survey(Shader& shader, Dialect dialect, const TranslateOptions& options, Namer& names);
  // Gives short names to the tree that was last surveyed.
  void name(Namer& names);

 private:
  void plan_precisions(Shader& shader, Dialect dialect, const TranslateOptions& options, CompactStyle& style);
  void name_shared(const Shader& shader, const minifier::Declaration& declaration, bool is_webgl, Namer& names);

  minifier::Census census_;
  minifier::PrecisionPlanner precisions_;
  minifier::ShortNames short_names_;
  std::optional<minifier::LinkNames> link_names_;
  std::vector<minifier::Declaration> declarations_;
  bool has_ranks_ = false;
};

}  // namespace glvet

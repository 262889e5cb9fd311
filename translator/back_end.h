// What the translator and a family of targets ask of each other.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "diagnostics.h"
#include "interface.h"
#include "output.h"
#include "shader.h"
#include "text/namer.h"
#include "text/text_buffer.h"
#include "translate_options.h"

namespace glvet {

// What a translation of one stage gave, apart from its code.
struct TranslatedStage {
  const ShaderInterface& interface;
  const Bindings& bindings;
};

// A pair that links, for a stage that is translated again to fit the other. The fragment stage goes first, so the
// vertex stage sees the fragment stage's final lists.
struct LinkedPair {
  TranslatedStage vertex;
  TranslatedStage fragment;
  std::span<const std::string> captured;  // the varyings that transform feedback records
  bool is_minified = false;               // both stages are, so they can agree on short names
};

// One stage's translation. `names` has mapped the interface, and `text` is empty.
struct Translation {
  Shader& shader;
  const TranslateOptions& options;
  const LinkedPair* pair;  // null for a lone shader
  ShaderInterface& interface;
  Namer& names;
  TextBuffer& text;
  Diagnostics& diagnostics;
};

struct Family {
  // Runs the family's passes and its emitter. Gives nothing after a refusal, which it reports.
  std::optional<Output> (*translate)(const Translation& translation);
  // Whether the stage's code for this pair may differ from its lone code.
  bool (*is_changed_by_link)(Stage stage, const TranslateOptions& options, const LinkedPair& pair);
};

#define TARGET(id, name, family, ...) Family family();
#include "targets.def"
#undef TARGET

// The passes that all families share, in order: the optimiser, the safety passes and the workarounds.
void run_shared_passes(const Translation& translation, const TranslateOptions& options);

}  // namespace glvet

#pragma once

#include <cstdint>

#include "diagnostics.h"
#include "lexer.h"
#include "macros.h"
#include "names.h"
#include "preprocess_limits.h"
#include "source_map.h"

namespace glvet {

// What the parts of the preprocessor share.
struct Workspace {
  Names& names;
  SourceMap& sources;
  Diagnostics& diagnostics;
  Lexer lexer{names, sources, diagnostics};
  MacroTable macros{names, sources, diagnostics};
  uint32_t work = 0;
  uint32_t pasted_bytes = 0;
  bool is_desktop = false;

  // Once so, nothing more is read, and what is left open is no mistake of its own.
  bool halted() const { return lexer.has_stopped(); }

  void report(Diag kind, Location where, DiagArgs args = {}) const {
    if (!halted()) diagnostics.report(kind, where, args);
  }

  void halt() { lexer.stop(); }

  void halt(Diag limit, Location where, int64_t value) {
    report(limit, where, {value});
    halt();
  }

  // Accounts for tokens about to be copied or kept. False once halted.
  bool spend(uint32_t tokens, Location where) {
    work += tokens;
    if (work > kMaxMacroWork) halt(Diag::TooMuchMacroWork, where, kMaxMacroWork);
    return !halted();
  }
};

}  // namespace glvet

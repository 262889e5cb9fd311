// The verifier, for tests and fuzzers: it is in `verifier_dep`, not in the shipped library. Each function says what is
// wrong, a line for each fault, and gives an empty string if nothing is.
#pragma once

#include <string>
#include <string_view>

#include "shader.h"
#include "translate_options.h"
#include "verify/verify_lowering.h"
#include "verify_tree.h"

namespace glvet {

// What the safety switches among `promised` guarantee. The tree must pass verify_tree().
std::string verify_safety(const Shader& shader, Switches promised);

// The same for a tree that has been through all steps of the lowering, with its temporaries, helpers and buffers.
std::string verify_lowered_safety(const Shader& shader, Switches promised);

// That each loop's body opens with `if (!helper()) break;`. Zeroing adds loops of its own afterwards.
std::string verify_loop_budget(const Shader& shader);

// Verifies the tree after each pass of a translation. After a pass that has a switch, that includes the promises of all
// that have run; after a step of the lowering, and a back end's own passes, the contracts of the steps so far. After
// the last step it proves the promises again.
class PassVerifier {
 public:
  // For TranslateOptions::observer.
  PassObserver observer();
  // Of the first pass that left any, under its name. The verifier is then ready for another translation.
  std::string take_faults();

 private:
  void verify_after(std::string_view pass, const Shader& shader);

  Switches promised_;
  EnumSet<LoweringStep> lowered_;
  std::string faults_;
};

}  // namespace glvet

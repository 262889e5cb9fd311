// The verdict on an author's shader or pair.
#pragma once

#include "drafts.h"

namespace project {

struct Judgement {
  Job job;
  Outcome outcome;
  std::vector<std::string> bundled;  // for each source: Assembly::bundled()
  bool was_swapped = false;          // The drafts had the fragment shader first.
};

// Does what `invocation`'s command asks with one draft, or two.
Judgement judge(glvet::Compiler& compiler, const Invocation& invocation, std::vector<Draft> drafts);

}  // namespace project

// The parts of `glvet check` that both commands share. Each runs them over the entries in its own way.
#pragma once

#include <array>

#include "judge.h"

namespace project {

struct Report {
  Exit exit{};
  std::string text;  // For SARIF, what sarif_report takes.
};
Report report_judgement(Format format, const Judgement& judgement);
// For an entry that was not judged. `blamed` is the file at fault, if that is known.
Report report_unjudged(Format format, Exit exit, const std::vector<std::string>& paths, std::string_view why,
                       const std::string& blamed);

struct Counts {
  Exit worst() const;

  std::array<size_t, static_cast<size_t>(Exit::Failed) + 1> by_exit{};
  size_t programs = 0;  // The rest are lone shaders.
  size_t unknown_stage = 0;
  size_t unknown_text = 0;  // in scripts
};
std::string summary_line(const Counts& counts);

}  // namespace project

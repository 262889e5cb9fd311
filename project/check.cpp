#include "check.h"

#include <numeric>

#include "reports/findings.h"
#include "reports/json_report.h"
#include "reports/text_report.h"

namespace project {
namespace {

std::string review_text(Format format, const std::vector<Finding>& findings) {
  return format == Format::Github ? github_report(findings) : sarif_items(findings);
}

std::string counted(size_t count, const char* noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace

Report report_judgement(Format format, const Judgement& judgement) {
  const Job& job = judgement.job;
  const Outcome& outcome = judgement.outcome;
  if (format == Format::Text) return {outcome.exit(), text_diagnostics(job, outcome)};
  if (format == Format::Json) return {outcome.exit(), json_report({}, job, outcome)};
  return {outcome.exit(), review_text(format, findings_of(job, outcome))};
}

Report report_unjudged(Format format, Exit exit, const std::vector<std::string>& paths, std::string_view why,
                       const std::string& blamed) {
  if (format == Format::Text) return {exit, text_error(why)};
  if (format == Format::Json) return {exit, json_error({}, why, paths.size() == 1 ? paths.front() : "")};
  return {exit, review_text(format, {not_judged(blamed.empty() ? paths.front() : blamed, why)})};
}

Exit Counts::worst() const {
  size_t index = by_exit.size() - 1;
  while (index > 0 && by_exit[index] == 0) --index;
  return static_cast<Exit>(index);
}

std::string summary_line(const Counts& counts) {
  constexpr std::array kOutcomes = {" valid", " refused", " unusable", " not judged"};
  const size_t shaders = std::reduce(counts.by_exit.begin(), counts.by_exit.end()) - counts.programs;
  std::string line = "checked ";
  if (counts.programs > 0) line += counted(counts.programs, "program") + (shaders > 0 ? " and " : "");
  if (counts.programs == 0 || shaders > 0) line += counted(shaders, "shader");
  for (size_t index = 0, listed = 0; index < kOutcomes.size(); ++index) {
    if (counts.by_exit[index] == 0) continue;
    line.append(listed++ == 0 ? ": " : ", ").append(std::to_string(counts.by_exit[index])).append(kOutcomes[index]);
  }
  if (counts.unknown_stage > 0)
    line += "; skipped " + std::to_string(counts.unknown_stage) + " with no stage in the name";
  if (counts.unknown_text > 0)
    line += "; skipped " + std::to_string(counts.unknown_text) + " that only the running page can complete";
  return line + "\n";
}

}  // namespace project

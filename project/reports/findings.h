// Diagnostics as a code review shows them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "../job.h"

namespace project {

// As git and editors count, unlike GLSL: only a line feed ends a line, and a column is a code point. Both start at 1.
struct Position {
  size_t line = 1;
  size_t column = 1;
};

struct Region {
  Position start;
  Position end;  // just past it
};

struct Remark {
  std::string file;
  std::optional<Region> region;
  std::string message;
};

struct Finding : Remark {
  glvet::Severity severity = glvet::Severity::Error;
  std::string rule;  // empty if the file was not judged
  std::vector<Remark> notes;
};

std::vector<Finding> findings_of(const Job& job, const Outcome& outcome);
Finding not_judged(const std::string& file, std::string_view why);

// GitHub Actions' workflow commands, a line each.
std::string github_report(const std::vector<Finding>& findings);
// A line of JSON for each finding, and the whole SARIF 2.1.0 log that such lines make.
std::string sarif_items(const std::vector<Finding>& findings);
std::string sarif_report(std::string_view items);

}  // namespace project

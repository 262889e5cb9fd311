#include "findings.h"

#include <algorithm>
#include <filesystem>

namespace cli {
namespace {

// Remembers a position every few kilobytes, so that many diagnostics on one huge line stay cheap.
class Locator {
 public:
  explicit Locator(std::string_view text) : text_(text) {}

  Position at(size_t offset) {
    offset = std::min(offset, text_.size());
    const size_t mark = offset / kStride;
    while (marks_.size() <= mark) {
      marks_.push_back(advance(marks_.back(), text_.substr((marks_.size() - 1) * kStride, kStride)));
    }
    return advance(marks_[mark], text_.substr(mark * kStride, offset % kStride));
  }

 private:
  static constexpr size_t kStride = 4096;

  static Position advance(Position position, std::string_view text) {
    for (const char byte : text) {
      if (byte == '\n') {
        position = {position.line + 1, 1};
      } else if ((byte & 0xC0) != 0x80) {
        ++position.column;
      }
    }
    return position;
  }

  std::string_view text_;
  std::vector<Position> marks_{1};
};

// A review knows "a.frag" but not "./a.frag" or "b/../a.frag". After a link, `..` is the parent of the link's target.
std::string tidy(const std::string& file) {
  namespace fs = std::filesystem;
  fs::path tidied;
  for (const fs::path& part : fs::path(file)) {
    std::error_code error;
    if (part.empty() || part == ".") continue;
    if (part != ".." || tidied.filename() == ".." || !fs::is_directory(tidied, error)) {
      tidied /= part;
    } else if (!fs::is_symlink(tidied, error)) {
      tidied = tidied.parent_path();
    } else {
      const fs::path parent = fs::canonical(tidied, error).parent_path();
      if (error) return file;
      tidied = tidied.is_absolute() ? parent : parent.lexically_proximate(fs::current_path(error));
      if (tidied == ".") tidied.clear();
    }
  }
  return tidied.empty() ? file : tidied.string();
}

// `whole` takes what has no place.
void add_findings(const glvet::Result& result, const Job& job, const Source& whole, std::vector<Finding>& findings) {
  if (result.status() > glvet::Status::Refused) {
    const std::string_view reason = result.log().substr(0, result.log().find('\n'));
    findings.push_back(not_judged(whole.name, std::string("glvet itself failed: ").append(reason)));
    return;
  }
  Locator first(job.sources.front().text);
  Locator last(job.sources.back().text);
  for (const glvet::Diagnostic& diagnostic : result.diagnostics()) {
    Remark remark = {tidy(whole.name), std::nullopt, std::string(diagnostic.message())};
    if (diagnostic.line() != 0) {
      const bool is_vertex = diagnostic.stage() == glvet::Stage::Vertex;
      Locator& locator = is_vertex ? first : last;
      remark.file = tidy((is_vertex ? job.sources.front() : job.sources.back()).name);
      remark.region = {locator.at(diagnostic.offset()), locator.at(size_t{diagnostic.offset()} + diagnostic.length())};
    }
    if (diagnostic.severity() == glvet::Severity::Note && !findings.empty()) {
      findings.back().notes.push_back(std::move(remark));
    } else {
      findings.push_back({std::move(remark), diagnostic.severity(), std::string(diagnostic.name()), {}});
    }
  }
}

}  // namespace

std::vector<Finding> findings_of(const Job& job, const Outcome& outcome) {
  std::vector<Finding> findings;
  for (size_t index = 0; index < job.sources.size(); ++index) {
    add_findings(outcome.stages[index], job, job.sources[index], findings);
  }
  if (outcome.program) add_findings(*outcome.program, job, job.sources.front(), findings);
  return findings;
}

Finding not_judged(const std::string& file, std::string_view why) {
  return {{tidy(file), std::nullopt, std::string(why)}, glvet::Severity::Error, "", {}};
}

}  // namespace cli

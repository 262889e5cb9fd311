#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <future>
#include <iterator>
#include <system_error>
#include <thread>

#include "bytecode.h"
#include "commands.h"
#include "files.h"
#include "findings.h"
#include "json_report.h"
#include "terminal.h"
#include "text_report.h"

namespace cli {
namespace {

using namespace std::chrono_literals;

struct Report {
  Exit exit{};
  std::string text;
  std::vector<Finding> findings;  // in place of the text, for a code review
};

Report report_outcome(Format format, const Job& job, const Outcome& outcome) {
  if (format == Format::Text) return {outcome.exit(), text_diagnostics(job, outcome), {}};
  if (format == Format::Json) return {outcome.exit(), json_report({}, job, outcome), {}};
  return {outcome.exit(), "", findings_of(job, outcome)};
}

Report report_unusable(Format format, const std::vector<std::string>& paths, std::string_view why,
                       const std::string& blamed) {
  if (format == Format::Text) return {Exit::Usage, text_error(why), {}};
  if (format == Format::Json) return {Exit::Usage, json_error({}, why, paths.size() == 1 ? paths.front() : ""), {}};
  return {Exit::Usage, "", {not_judged(blamed, why)}};
}

Report check_files(glvet::Compiler& compiler, const Arguments& arguments, const std::vector<std::string>& paths) {
  try {
    // A compile counts no resources, but whoever names a device is asking whether the shader fits it.
    const bool names_device = arguments.settings.has("preset") || arguments.settings.has("limits");
    Job job = {.sources = read_sources(paths, arguments.stage, arguments.settings), .reflect = names_device};
    if (!arguments.stage) expand_effect(compiler, arguments.settings, true, job);
    put_vertex_first(job);
    return report_outcome(arguments.format, job, run_job(compiler, arguments.settings, job));
  } catch (const UnreadableFile& error) {
    return report_unusable(arguments.format, paths, error.what(), error.path);
  } catch (const UsageError& error) {
    return report_unusable(arguments.format, paths, error.what(), paths.front());
  }
}

// Checks each entry on the first thread that is free, or on the caller's if there is no other.
class Workers {
 public:
  Workers(const Arguments& arguments, const std::vector<FoundEntry>& entries)
      : arguments_(arguments), entries_(entries), reports_(entries.size()) {
    const size_t cores = std::max(std::thread::hardware_concurrency(), 1U);
    constexpr size_t kMostThreads = 64;  // Each takes descriptors for its worker, of which a process may have 1,024.
    const size_t count = std::min({arguments.jobs == 0 ? cores : arguments.jobs, entries.size(), kMostThreads});
    for (std::promise<Report>& report : reports_) futures_.push_back(report.get_future());
    try {
      while (count > 1 && threads_.size() < count) {
        threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
      }
    } catch (const std::system_error&) {
      return;  // The system allows no more threads, and none at all after `unshare --pid`.
    }
  }

  Report report(size_t index) { return threads_.empty() ? check_entry(own_compiler_, index) : futures_[index].get(); }

 private:
  Report check_entry(std::optional<glvet::Compiler>& compiler, size_t index) const {
    const auto& [path, problem] = entries_[index];
    if (!problem.empty()) return report_unusable(arguments_.format, {path}, problem, path);
    if (!compiler) compiler = make_compiler(arguments_);
    return check_files(*compiler, arguments_, {path});
  }

  void work(const std::stop_token& stop) {
    std::optional<glvet::Compiler> compiler;
    for (size_t index = next_++; index < entries_.size() && !stop.stop_requested(); index = next_++) {
      try {
        reports_[index].set_value(check_entry(compiler, index));
      } catch (...) {
        reports_[index].set_exception(std::current_exception());
      }
    }
  }

  const Arguments& arguments_;
  const std::vector<FoundEntry>& entries_;
  std::optional<glvet::Compiler> own_compiler_;
  std::vector<std::promise<Report>> reports_;
  std::vector<std::future<Report>> futures_;
  std::atomic<size_t> next_ = 0;
  std::vector<std::jthread> threads_;  // last, so that they end before the rest
};

// Prints reports as they come, with a line of progress under them once the work has proved long.
class Tally {
 public:
  Tally(Format format, size_t total) : format_(format), total_(total) {}

  void add(Report report) {
    if (format_ == Format::Github) report.text = github_report(report.findings);
    if (format_ == Format::Sarif) std::ranges::move(report.findings, std::back_inserter(findings_));
    if (!report.text.empty()) {
      hide_progress();
      format_ == Format::Text ? write_standard_error(report.text) : write_standard_output(report.text);
    }
    ++counts_[static_cast<size_t>(report.exit)];
    ++done_;
    worst_ = std::max(worst_, report.exit);
    show_progress();
  }

  Exit finish(const char* noun, size_t skipped) {
    hide_progress();
    if (format_ == Format::Sarif) write_standard_output(sarif_report(findings_));
    constexpr std::array kOutcomes = {" valid", " refused", " unusable", " not judged"};
    std::string line = "checked " + std::to_string(total_) + " " + noun + (total_ == 1 ? ":" : "s:");
    for (size_t index = 0; index < counts_.size(); ++index) {
      if (counts_[index] == 0) continue;
      line.append(line.back() == ':' ? " " : ", ").append(std::to_string(counts_[index])).append(kOutcomes[index]);
    }
    if (skipped > 0) line += "; skipped " + std::to_string(skipped) + " with no stage in the name";
    if (format_ != Format::Json) write_standard_error(line + "\n");
    return worst_;
  }

 private:
  void show_progress() {
    const auto now = std::chrono::steady_clock::now();
    if (!on_terminal_ || now < next_progress_) return;
    write_standard_error("\rchecked " + std::to_string(done_) + " of " + std::to_string(total_));
    progress_shown_ = true;
    next_progress_ = now + 100ms;
  }

  void hide_progress() {
    if (progress_shown_) write_standard_error("\r\x1b[K");
    progress_shown_ = false;
  }

  Format format_;
  std::vector<Finding> findings_;
  size_t total_;
  size_t done_ = 0;
  std::array<size_t, static_cast<size_t>(Exit::Failed) + 1> counts_{};
  Exit worst_ = Exit::Valid;
  bool on_terminal_ = errors_go_to_terminal();
  bool progress_shown_ = false;
  std::chrono::steady_clock::time_point next_progress_ = std::chrono::steady_clock::now() + 500ms;
};

}  // namespace

Exit check(const Arguments& arguments) {
  if (arguments.link && arguments.files.size() != 2) throw UsageError("--link takes a vertex and a fragment shader");
  if (arguments.link) {
    Tally tally(arguments.format, 1);
    glvet::Compiler compiler = make_compiler(arguments);
    tally.add(check_files(compiler, arguments, arguments.files));
    return tally.finish("program", 0);
  }
  const FoundShaders found = find_shaders(arguments.files, arguments.stage.has_value(), arguments.settings);
  Tally tally(arguments.format, found.entries.size());
  Workers workers(arguments, found.entries);
  for (size_t index = 0; index < found.entries.size(); ++index) tally.add(workers.report(index));
  return tally.finish("shader", found.unknown_stage);
}

}  // namespace cli

#include <iostream>
#include <limits>
#include <memory>

#include "commands.h"
#include "files.h"
#include "json_report.h"
#include "request.h"

namespace cli {
namespace {

constexpr std::streamsize kLongestLineMiB = 16;
constexpr std::streamsize kBufferSize = (kLongestLineMiB << 20) + 1;

std::string serve(glvet::Compiler& compiler, const Settings& defaults, std::string_view line) {
  Request request = {.id = {}, .settings = defaults, .job = {}};
  try {
    read_request(line, request);
    return json_report(request.id, request.job, run_job(compiler, request.settings, request.job));
  } catch (const UsageError& error) {
    return json_error(request.id, error.what());
  }
}

}  // namespace

Exit batch(const Arguments& arguments) {
  std::ios::sync_with_stdio(false);
  glvet::Compiler compiler = make_compiler(arguments);
  // Only the pages that a line reaches are ever touched.
  const auto buffer = std::make_unique_for_overwrite<char[]>(kBufferSize);
  while (std::cin.getline(buffer.get(), kBufferSize).gcount() > 0 && !std::cin.bad()) {
    if (std::cin.fail()) {
      std::cin.clear();
      std::cin.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
      write_standard_output(json_error({}, "the line is longer than " + std::to_string(kLongestLineMiB) + " MiB"));
      continue;
    }
    const std::streamsize length = std::cin.gcount() - (std::cin.eof() ? 0 : 1);  // without the newline
    write_standard_output(serve(compiler, arguments.settings, {buffer.get(), static_cast<size_t>(length)}));
  }
  if (std::cin.bad()) throw UsageError("cannot read standard input");
  return Exit::Valid;
}

}  // namespace cli

#include <csignal>
#include <exception>

#include "commands.h"
#include "reports/text_report.h"

namespace cli {
namespace {

Exit run(const Arguments& arguments) {
  switch (arguments.command) {
    case Command::Check: return check(arguments);
    case Command::Batch: return batch(arguments);
    default: return convert_and_write(arguments);
  }
}

Exit run(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A write past `ulimit -f` then fails like any other, with a message.
  try {
    const std::optional<Arguments> arguments = parse_arguments(argc, argv);
    return arguments ? run(*arguments) : Exit::Valid;
  } catch (const UsageError& error) {
    write_standard_error(text_error(error.what()));
    return Exit::Usage;
  } catch (const std::exception& error) {
    write_standard_error(text_error(error.what()));
    return Exit::Failed;
  }
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) { return static_cast<int>(cli::run(argc, argv)); }

#include "convert.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "commands.h"
#include "output_files.h"

namespace cli {
namespace {

bool is_terminal(const Destination& destination) {
  if (destination.descriptor >= 0) return isatty(destination.descriptor) != 0;
  std::error_code missing;
  if (!std::filesystem::is_character_file(destination.path, missing)) return false;
  const int device = open(destination.path.c_str(), O_WRONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
  if (device < 0) return false;  // The write will say why.
  const bool answer = isatty(device) != 0;
  close(device);
  return answer;
}

Destination destination_in_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), error);
  if (error) throw UsageError("cannot write " + in_quotes(path) + ": " + error.message());
  return find_destinations({path}, {}).front();
}

}  // namespace

Exit convert_and_write(const Arguments& arguments) {
  const bool is_folder = converts_folder(arguments);
  std::vector<Destination> destinations;
  if (!is_folder) destinations = find_destinations(arguments.outputs, arguments.files);
  glvet::Compiler compiler = make_compiler(arguments);
  const Conversion conversion = convert(compiler, arguments);
  write_standard_error(conversion.diagnostics);

  std::vector<Output> outputs;
  for (const Conversion::File& file : conversion.files) {
    outputs.push_back({is_folder ? destination_in_folder(file.path) : destinations[outputs.size()], file.bytes});
  }
  // A terminal would obey the bytes of binary code.
  if (conversion.is_binary && (outputs.empty() ? isatty(STDOUT_FILENO) != 0
                                               : std::ranges::any_of(outputs, is_terminal, &Output::destination))) {
    throw UsageError("the code is binary, and is not written to a terminal: give -o FILE, a pipe or --json");
  }
  write_standard_output(conversion.printed);
  write_outputs(outputs);
  return conversion.exit;
}

}  // namespace cli

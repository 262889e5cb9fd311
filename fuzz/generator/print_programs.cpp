// Prints a batch request for each of a run of seeds.
#include <CLI/CLI.hpp>
#include <iostream>
#include <nlohmann/json.hpp>

#include "generator.h"

int main(int argc, char** argv) {
  using namespace glvet;
  uint32_t first = 0;
  uint32_t count = 1;
  fuzz::Mode mode = fuzz::Mode::Any;
  bool is_desktop = false;
  CLI::App app("Prints well-typed programs as batch requests, one for each seed");
  app.add_option("--first", first, "The first seed");
  app.add_option("--count", count, "How many seeds");
  app.add_flag_callback("--exact", [&] { mode = fuzz::Mode::Exact; }, "Programs that paint one checksum everywhere");
  app.add_flag_callback(
      "--reference", [&] { mode = fuzz::Mode::Reference; }, "The same, in shapes that Mesa gets right");
  if (kHasDesktop) app.add_flag("--desktop", is_desktop, "Programs in desktop GLSL");
  CLI11_PARSE(app, argc, argv);

  for (uint32_t seed = first; seed - first < count; ++seed) {
    const std::vector<uint8_t> bytes = fuzz::bytes_from_seed(seed);
    fuzz::Choices choices(bytes);
    const fuzz::GeneratedProgram program = generate_program(choices, mode, is_desktop);
    std::vector<std::string_view> extensions;
    for (const ExtensionInfo& extension : kExtensions) {
      if (program.extensions.has(extension.id)) extensions.push_back(extension.webgl_name);
    }
    std::cout << nlohmann::json{{"id", std::to_string(seed)},
                                {"spec", is_desktop                     ? "desktop"
                                         : program.spec == Spec::WebGL1 ? "webgl1"
                                                                        : "webgl2"},
                                {"extensions", extensions},
                                {"vertex", program.vertex},
                                {"fragment", program.fragment}}
              << '\n';
  }
}

// The first bytes choose the options, and the rest drive the generator of well-typed programs.
#include <algorithm>

#include "checked_calls.h"
#include "generator.h"
#include "options.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace glvet::fuzz;
  const size_t option_bytes = std::min<size_t>(size, 24);
  Choices for_options({data, option_bytes});
  Choices for_program({data + option_bytes, size - option_bytes});
  const bool is_desktop = glvet::kHasDesktop && size > 0 && data[option_bytes - 1] % 4 == 3;
  const GeneratedProgram program =
      generate_program(for_program, for_program.one_in(8) ? Mode::Exact : Mode::Any, is_desktop);
  checked_program(*choose_options(for_options, program.spec), program.vertex, program.fragment);
  return 0;
}

// The source is a vertex shader, the line `//! fragment`, and a fragment shader.
#include "checked_calls.h"
#include "options.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  constexpr std::string_view kMark = "//! fragment\n";
  const glvet::fuzz::TextInput input(data, size);
  const size_t mark = input.source.find(kMark);
  if (mark == std::string_view::npos) return -1;  // libFuzzer then drops the input
  glvet::fuzz::checked_program(*input.options, input.source.substr(0, mark), input.source.substr(mark + kMark.size()));
  return 0;
}

#include "checked_calls.h"
#include "options.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const glvet::fuzz::TextInput input(data, size);
  glvet::fuzz::checked_compile(*input.options, input.stage, input.source);
  return 0;
}

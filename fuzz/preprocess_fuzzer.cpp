#include "checked_calls.h"
#include "options.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace glvet;
  const fuzz::TextInput input(data, size);
  if (fuzz::checked_preprocess(*input.options, input.stage, input.source)->reply.status == Status::Valid) return 0;

  static const std::unique_ptr<Engine> engine = make_local_engine();
  fuzz::require(engine->compile({input.stage, input.source, input.options->compile}).status == Status::Refused,
                "a compile refuses what the preprocessor refuses");
  return 0;
}

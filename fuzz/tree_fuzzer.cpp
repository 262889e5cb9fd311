#include "checked_calls.h"
#include "options.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace glvet;
  const fuzz::TextInput input(data, size);
  glvet_options_set_source_form(input.options.get(), GLVET_FROM_TREE);
  if (fuzz::checked_compile(*input.options, input.stage, input.source)->reply.status != Status::Valid) return 0;

  static const std::unique_ptr<Engine> engine = make_local_engine();
  CompileOptions options = input.options->compile;
  options.tree_after = "validate";
  fuzz::require(engine->preprocess({input.stage, input.source, options}).status == Status::Valid,
                "a tree that translates can be printed");
  return 0;
}

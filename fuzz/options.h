// The one place that turns a fuzzer's bytes into options.
#pragma once

#include <memory>
#include <string_view>

#include "choices.h"
#include "handles.h"

namespace glvet::fuzz {

using Options = std::unique_ptr<glvet_options, decltype(&glvet_options_destroy)>;

// Null unless the environment names a folder for SPIR-V. The target is then always that, and each module is kept there.
const char* spirv_folder();

// Targets, switches, extensions and limits come from the API's catalogs, so a new one is fuzzed at once.
// With no bytes: `spec`, the target "essl", every extension, and otherwise the defaults.
Options choose_options(Choices& choices, Spec spec);

// A text harness's input: a source, and then, after a last `//@`, the bytes that choose the options.
struct TextInput {
  TextInput(const uint8_t* data, size_t size);

  std::string_view source;
  Stage stage;
  Options options;
};

}  // namespace glvet::fuzz

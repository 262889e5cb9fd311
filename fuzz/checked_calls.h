// The API's calls, with what must hold of every result. docs/fuzzing.md lists the assertions. A failure aborts.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "handles.h"
#include "wire/reply.h"

namespace glvet::fuzz {

using Result = std::unique_ptr<glvet_result>;

void require(bool holds, std::string_view what, std::string_view evidence = "");

// All of a reply, as the body of the sandbox's frame.
std::string bytes_of(const Reply& reply);
// Reads all that a host can reach from a result.
void read_everything(const glvet_result& result);

Result checked_preprocess(const glvet_options& options, Stage stage, std::string_view source);
Result checked_compile(const glvet_options& options, Stage stage, std::string_view source);
// Compiles both, reflects each, and links them if they are valid.
void checked_program(const glvet_options& options, std::string_view vertex, std::string_view fragment);

}  // namespace glvet::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

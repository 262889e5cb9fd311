#pragma once

#include <vector>

#include "shader.h"

namespace glvet {

// Tells apart, in the text form, the names that are missing or that could hide something: `x`, `x:1`, `:1`. A tag of 0
// is none. Tags count the repeats of a name, so they don't depend on the handles.
class TreeTags {
 public:
  explicit TreeTags(const Shader& shader);

  // Locals are told apart within one function, so call this before asking for its parameters.
  void begin_function();

  uint32_t operator[](VariableId id);
  uint32_t operator[](FunctionId id) const { return functions_[id.index]; }
  uint32_t operator[](StructId id) const { return structs_[id.index]; }

 private:
  static constexpr uint32_t kUnknown = UINT32_MAX;

  uint32_t claim(NameId name);

  const Shader& shader_;
  std::vector<uint32_t> next_;  // by name: the tag that its next bearer gets
  std::vector<VariableId> locals_;
  std::vector<uint32_t> variables_;
  std::vector<uint32_t> functions_;
  std::vector<uint32_t> structs_;
};

}  // namespace glvet

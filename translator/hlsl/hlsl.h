// Translates to HLSL for Shader Model 5. docs/hlsl.md describes the code and how to bind it.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "diagnostics.h"
#include "hlsl/bindings.h"
#include "shader.h"
#include "text/namer.h"

namespace glvet {

// Reuses its buffers for the next shader.
class HlslBackEnd {
 public:
  HlslBackEnd();
  ~HlslBackEnd();
  HlslBackEnd(const HlslBackEnd&) = delete;
  HlslBackEnd& operator=(const HlslBackEnd&) = delete;

  // Needs a shader that was hardened with Switch::ZeroVariables, and uses its tree up. Reports what it can't express.
  std::optional<std::string> emit(Shader& shader, Namer& namer, HlslBindings& bindings, Diagnostics& diagnostics);

 private:
  struct Memory;
  std::unique_ptr<Memory> memory_;
};

// Gives two stages that link, as emit() made them, matching signatures. `captured` names the varyings for transform
// feedback. Gives an error, and changes nothing, if Direct3D has too few registers.
std::optional<Diagnostic> link_hlsl(std::string& vertex_code, HlslBindings& vertex, std::string& fragment_code,
                                    HlslBindings& fragment, std::span<const std::string> captured);

}  // namespace glvet

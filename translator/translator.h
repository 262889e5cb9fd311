#pragma once

#include <memory>
#include <optional>
#include <string>

#include "diagnostics.h"
#include "hlsl/bindings.h"
#include "interface.h"
#include "shader.h"
#include "translate_options.h"

namespace glvet {

// Runs the passes and a printer, and reuses its buffers for the next shader.
class Translator {
 public:
  Translator();
  ~Translator();
  Translator(const Translator&) = delete;
  Translator& operator=(const Translator&) = delete;

  // Uses the tree up. Fills in the interface's mapped names, for Target::None too, and lists the uniforms that the
  // code adds. Gives nothing if the target can't express the shader, which it reports.
  std::optional<std::string> translate(ValidShader shader, const TranslateOptions& options, ShaderInterface& interface,
                                       Diagnostics& diagnostics);
  // Of the last translation to Target::Hlsl.
  HlslBindings take_hlsl_bindings();

 private:
  struct Buffers;
  std::unique_ptr<Buffers> buffers_;
};

}  // namespace glvet

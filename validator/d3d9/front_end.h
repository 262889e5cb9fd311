// The third front end: Direct3D 9 bytecode, alone or inside an effect. It decodes, applies Direct3D's rules, and builds
// the parser's syntax nodes, so the checker and the rules judge them as they do GLSL.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "d3d9/bytecode.h"
#include "d3d9/effect.h"
#include "d3d9/syntax.h"
#include "diagnostics.h"
#include "shader.h"
#include "source_map.h"

namespace glvet::d3d9 {

// Each call starts afresh. Its bytes must outlive the diagnostics' making.
class FrontEnd final : public ByteQuoter {
 public:
  FrontEnd(Shader& shader, SourceMap& sources, Diagnostics& diagnostics)
      : shader_(shader), sources_(sources), diagnostics_(diagnostics) {}

  // Gives the external declarations, or none after an error.
  StmtId read(std::string_view bytes);
  // Adds what the tree of the last read() doesn't show.
  void add_registers(ShaderInterface& interface);

  // These are meaningless if there were errors.
  std::string disassemble(std::string_view bytes);
  std::string list_effect(std::string_view bytes);

  Quote quote(uint32_t offset) const override;

 private:
  bool start(std::string_view bytes);
  StmtId read_shader(Extent code, const Effect* effect);
  void list_shader(Extent code, std::string& out);

  Shader& shader_;
  SourceMap& sources_;
  Diagnostics& diagnostics_;
  std::string_view bytes_;
  Program program_;
  Spellings spellings_;
  std::vector<RegisterRange> registers_;
};

}  // namespace glvet::d3d9

// Packs varyings into the registers that pass between the stages. Direct3D matches those by position, so both stages of
// a program declare the same ones.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hlsl/bindings.h"

namespace glvet::hlsl {

// A scalar or a vector of a port: an array's element, or a matrix's column.
struct Row {
  const HlslPort* port = nullptr;
  uint32_t element = 0;
  uint32_t column = 0;
  uint32_t index = 0;  // of its register
  uint32_t component = 0;

  TypeId type() const;
  // What follows the port's name or code: "[2][0]".
  std::string indices() const;
};

struct Register {
  Interpolation interpolation{};
  Sampling sampling{};
  uint32_t used = 0;
};

struct Packing {
  std::vector<Row> rows;
  std::vector<Register> registers;
};

// In order, each in a register of its own. Gives false as soon as there are more than `most`.
bool list_rows(const HlslPort& port, uint32_t most, std::vector<Row>& rows);

// Gives false if they need more than `most` registers. It then holds those that fit.
bool pack(std::span<const HlslPort* const> varyings, uint32_t most, Packing& packing);

const HlslPort* find_port(std::span<const HlslPort> ports, std::string_view name);
inline bool is_builtin(const HlslPort& port) { return port.name.starts_with("gl_"); }

}  // namespace glvet::hlsl

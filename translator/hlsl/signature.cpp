#include "hlsl/signature.h"

#include <algorithm>

namespace glvet::hlsl {
namespace {

// First fit is the tightest there is when the largest rows go first.
bool place(Row& row, uint32_t most, std::vector<Register>& registers) {
  const uint32_t size = keyword_type(row.port->type).rows;
  const Interpolation interpolation = row.port->interpolation;
  const Sampling sampling = interpolation == Interpolation::Flat ? Sampling::Center : row.port->sampling;
  auto found = std::ranges::find_if(registers, [&](const Register& other) {
    return other.used + size <= 4 && other.interpolation == interpolation && other.sampling == sampling;
  });
  if (found == registers.end()) {
    if (registers.size() >= most) return false;
    found = registers.insert(found, {interpolation, sampling});
  }
  row.index = static_cast<uint32_t>(found - registers.begin());
  row.component = found->used;
  found->used += size;
  return true;
}

}  // namespace

TypeId Row::type() const { return vector_type(keyword_type(port->type).base, keyword_type(port->type).rows); }

std::string Row::indices() const {
  std::string text;
  if (port->array_length != 0) text.append("[").append(std::to_string(element)).append("]");
  if (keyword_type(port->type).is_matrix()) text.append("[").append(std::to_string(column)).append("]");
  return text;
}

bool list_rows(const HlslPort& port, uint32_t most, std::vector<Row>& rows) {
  const uint32_t columns = keyword_type(port.type).columns;
  for (uint32_t element = 0; columns > 0 && element < std::max(port.array_length, 1U); ++element) {
    for (uint32_t column = 0; column < columns; ++column) {
      if (rows.size() >= most) return false;
      rows.push_back({&port, element, column, static_cast<uint32_t>(rows.size())});
    }
  }
  return true;
}

bool pack(std::span<const HlslPort* const> varyings, uint32_t most, Packing& packing) {
  bool fits = true;
  const size_t placed = packing.rows.size();
  for (const HlslPort* port : varyings) fits &= list_rows(*port, 4 * most, packing.rows);
  for (uint32_t size = 4; size > 0; --size) {
    for (Row& row : std::span(packing.rows).subspan(placed)) {
      if (row.port == nullptr || keyword_type(row.port->type).rows != size) continue;
      if (!place(row, most, packing.registers)) row.port = nullptr;
    }
  }
  return std::erase_if(packing.rows, [](const Row& row) { return row.port == nullptr; }) == 0 && fits;
}

const HlslPort* find_port(std::span<const HlslPort> ports, std::string_view name) {
  const auto found = std::ranges::find(ports, name, &HlslPort::name);
  return found == ports.end() ? nullptr : &*found;
}

}  // namespace glvet::hlsl

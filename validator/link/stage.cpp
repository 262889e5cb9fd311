#include "link/stage.h"

#include "saturating.h"

namespace glvet {

LinkStage::LinkStage(LinkInput input) : input_(input) {
  structs_.reserve(interface().structs.size());
  for (const InterfaceStruct& structure : interface().structs) {
    Footprint total;
    std::array<Std140Struct, 2> placed;
    for (const InterfaceVariable& field : structure.fields) {
      const Footprint part = footprint(field);
      total = {.leaves = saturating_add(total.leaves, part.leaves),
               .vectors = saturating_add(total.vectors, part.vectors),
               .samplers = saturating_add(total.samplers, part.samplers),
               .nesting = std::max(total.nesting, part.nesting + 1),
               .has_matrix = total.has_matrix || part.has_matrix};
      placed[0].add(layout(field, field.row_major));
      placed[1].add(layout(field, true));
    }
    structs_.push_back({total, {placed[0].layout(), placed[1].layout()}});
  }
}

Footprint LinkStage::footprint(const InterfaceVariable& variable) const {
  const uint32_t count = element_count(variable);
  Footprint whole;
  if (variable.type) {
    const Type& type = keyword_type(variable.type);
    whole = {
        .leaves = 1, .vectors = type.columns, .samplers = type.is_sampler() ? 1U : 0U, .has_matrix = type.is_matrix()};
  } else {
    whole = structs_[variable.structure].footprint;
    whole.leaves = saturating_multiply(whole.leaves, count);
  }
  whole.vectors = saturating_multiply(whole.vectors, count);
  whole.samplers = saturating_multiply(whole.samplers, count);
  return whole;
}

Std140 LinkStage::element_layout(const InterfaceVariable& variable, bool row_major) const {
  if (variable.type) return std140_basic(keyword_type(variable.type), row_major);
  return structs_[variable.structure].layouts[row_major ? 1 : 0];
}

std::string LinkStage::describe_type(const InterfaceVariable& variable) const {
  std::string text(variable.type ? type_keyword(variable.type) : struct_of(variable).name);
  if (text.empty()) text = "struct";
  if (variable.array_length > 0) text.append("[").append(std::to_string(variable.array_length)).append("]");
  return text;
}

const InterfaceVariable* find_builtin(const std::vector<InterfaceVariable>& list, std::string_view name) {
  const auto found = std::ranges::find(list, name, &InterfaceVariable::name);
  return found == list.end() ? nullptr : &*found;
}

}  // namespace glvet

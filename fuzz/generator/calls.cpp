// Calls of the program's functions and of built-ins.
#include <algorithm>
#include <array>

#include "writer.h"

namespace glvet::fuzz {
namespace {

// Given small whole numbers, these give whole numbers, with no rounding.
constexpr auto kExactFunctions = std::to_array<std::string_view>({"abs",
                                                                  "sign",
                                                                  "floor",
                                                                  "ceil",
                                                                  "trunc",
                                                                  "round",
                                                                  "roundEven",
                                                                  "min",
                                                                  "max",
                                                                  "mix",
                                                                  "step",
                                                                  "isnan",
                                                                  "isinf",
                                                                  "dot",
                                                                  "cross",
                                                                  "reflect",
                                                                  "faceforward",
                                                                  "matrixCompMult",
                                                                  "outerProduct",
                                                                  "transpose",
                                                                  "lessThan",
                                                                  "equal",
                                                                  "lessThanEqual",
                                                                  "greaterThan",
                                                                  "greaterThanEqual",
                                                                  "notEqual",
                                                                  "any",
                                                                  "all",
                                                                  "not",
                                                                  "modf",
                                                                  "texture",
                                                                  "texture2D",
                                                                  "textureCube"});

std::string_view name_of(const BuiltinOverload& overload) { return kKnownNames[overload.name.index]; }

}  // namespace

bool Writer::afford(uint32_t steps) {
  if (routine_ == nullptr || routine_->work + steps * repeats_ > kMostWork) return false;
  routine_->work += steps * repeats_;
  return true;
}

Writer::MaybeText Writer::call(const GlslType& result) {
  std::vector<const Routine*> found;
  for (const Routine& routine : routines_) {
    if (routine.result.contains(result, false)) found.push_back(&routine);
  }
  if (found.empty()) return std::nullopt;
  const Routine& routine = *choose_.among(found);
  const MaybeText text = call(routine);
  return text ? select(*text, routine.result, result, false) : text;
}

Writer::MaybeText Writer::call(const Routine& routine) {
  if (effects_.conflicts_with(routine.effects) || !afford(routine.work + 1)) return std::nullopt;
  effects_.add(routine.effects);
  Text list;
  for (const auto& [type, direction] : routine.arguments) {
    const MaybeText argument = direction != Direction::In ? writable(type, effects_.read)
                               : is_value(type)           ? converted(type)
                                                          : readable(type);
    if (!argument) return std::nullopt;
    add_to_list(list, *argument);
  }
  return join({routine.name, "(", list, ")"});
}

bool Writer::is_available(const Availability& availability) const {
  return availability.covers(version_, stage_) &&
         (availability.extension == Extension::None || extensions_.has(availability.extension));
}

void Writer::list_builtin_functions() {
  builtins_.clear();
  for (const BuiltinOverload& overload : kOverloads) {
    if (!is_available(overload.availability)) continue;
    if (exact_ && std::ranges::find(kExactFunctions, name_of(overload)) == kExactFunctions.end()) continue;
    const GlslType first = overload.parameters.size() > 0 ? overload.parameters[0] : kVoid;
    const auto holds_sampler = [&first](const Symbol& symbol) { return symbol.type.contains(first, false); };
    if (!first.is_opaque() || std::ranges::any_of(symbols_, holds_sampler)) builtins_.push_back(&overload);
  }
}

Writer::MaybeText Writer::builtin_call(TypeId result) {
  std::vector<const BuiltinOverload*> found;
  for (const BuiltinOverload* overload : builtins_) {
    if (overload->result == result && (overload->folds || !constant_only_)) found.push_back(overload);
  }
  if (found.empty()) return std::nullopt;
  const BuiltinOverload& overload = *choose_.among(found);
  Text list;
  for (uint32_t position = 0; position < overload.parameters.size(); ++position) {
    const MaybeText argument = builtin_argument(overload, position);
    if (!argument) return std::nullopt;
    add_to_list(list, *argument);
  }
  return join({name_of(overload), "(", list, ")"});
}

Writer::MaybeText Writer::builtin_argument(const BuiltinOverload& overload, uint32_t position) {
  const TypeId type = overload.parameters[position];
  if (keyword_type(type).is_sampler()) return readable(type);
  switch (position == overload.role_position ? overload.role : ParameterRole::None) {
    case ParameterRole::Out: return writable(type, effects_.read);
    case ParameterRole::Offset: return literal(type);
    case ParameterRole::Interpolant: {
      const Symbol* input = find_symbol(
          [type](const Symbol& symbol) { return symbol.role == Role::Interpolated && symbol.type.element() == type; });
      return input != nullptr ? MaybeText(select(input->name, input->type, type, false)) : std::nullopt;
    }
    case ParameterRole::None: break;
  }
  // A cube has no texel in the direction zero.
  const bool is_coordinate = exact_ && keyword_type(overload.parameters[0]).is_sampler();
  return small(type) + (is_coordinate ? " + 1.0" : "");
}

}  // namespace glvet::fuzz

// An expression of a given type. Each is a primary or postfix expression, so it can stand anywhere.
#include <algorithm>
#include <utility>

#include "writer.h"

namespace glvet::fuzz {
namespace {

constexpr uint32_t kDeepest = 4;

// A matrix with ones on its diagonal from column `first` on, and zeros elsewhere.
std::string ones_on_diagonal(uint32_t columns, uint32_t rows, uint32_t first = 0) {
  std::string list;
  for (uint32_t column = 0; column < columns; ++column) {
    for (uint32_t row = 0; row < rows; ++row) add_to_list(list, column == row && column >= first ? "1.0" : "0.0");
  }
  return join({type_keyword(matrix_type(columns, rows)), "(", list, ")"});
}

}  // namespace

Writer::Text Writer::full_expression(const GlslType& type) {
  if (routine_ != nullptr) routine_->effects.add(effects_);
  effects_ = {};
  return value(type);
}

Writer::Text Writer::constant(const GlslType& type) {
  const bool before = std::exchange(constant_only_, true);
  Text text = value(type);
  constant_only_ = before;
  return text;
}

Writer::Text Writer::value(const GlslType& type) {
  if (depth_ > kDeepest) return literal(type);
  ++depth_;
  MaybeText text;
  if (depth_ + choose_.below(kDeepest + 1) < kDeepest + 1 && !choose_.rest().empty()) text = compound_value(type);
  if (!text && !choose_.one_in(5)) text = readable(type);
  --depth_;
  return text ? *text : literal(type);
}

Writer::MaybeText Writer::compound_value(const GlslType& type) {
  const bool is_basic = type.is_basic();
  switch (choose_.below(constant_only_ ? 8 : 14)) {
    case 0: return construct(type);
    case 1: return selection(type);
    case 2: return is_basic ? conditional(type) : construct(type);
    case 3:
    case 4: return is_basic ? builtin_call(type.keyword) : std::nullopt;
    case 5:
    case 6:
    case 7: return is_basic ? operation(type.keyword) : construct(type);
    case 8: return type.has_array() ? construct(type) : sequence(type);
    case 9: return assignment(type);
    case 10: return is_basic ? update(type.keyword) : std::nullopt;
    default: return call(type);
  }
}

// In Mode::Exact, from 0 to 15.
Writer::Text Writer::small(TypeId type) {
  const Type& facts = keyword_type(type);
  if (!exact_ || facts.base == Base::Bool) return value(type);
  if (choose_.one_in(4) || (facts.is_matrix() && constant_only_)) return literal(type);
  if (facts.is_matrix()) return join({"small(", value(type), ")"});
  const Text any =
      choose_.one_in(4) ? join({"(", value(type), choose_.one_of({" + ", " - "}), value(type), ")"}) : value(type);
  if (facts.base == Base::Float) return join({"mod(", any, ", 16.0)"});
  if (es300_) return join({"(", any, facts.base == Base::Int ? " & 15)" : " % 16u)"});
  return join({type_keyword(type), "(mod(", type_keyword(vector_type(Base::Float, facts.rows)), "(", any, "), 16.0))"});
}

// From 0 to 7, so that it also serves as a texel offset.
Writer::Text Writer::literal(const GlslType& type) {
  if (type.is_keyword() && type.facts().is_scalar()) return scalar_literal(type.facts().base);
  Text list;
  if (type.length != 0) {
    for (uint32_t count = type.length; count > 0; --count) add_to_list(list, literal(type.element()));
  } else if (type.record != nullptr) {
    for (const Member& member : type.record->members) add_to_list(list, literal(member.type));
  } else {
    const uint32_t count = choose_.one_in(2) ? type.facts().components : 1;
    for (uint32_t at = 0; at < count; ++at) add_to_list(list, scalar_literal(type.facts().base));
    if (count == 1 && type.facts().is_matrix()) return matrix_from(type.keyword, kFloat, list);
  }
  return join({type.spelling(), "(", list, ")"});
}

Writer::Text Writer::scalar_literal(Base base) {
  if (base == Base::Bool) return choose_.one_in(2) ? "true" : "false";
  return join({std::to_string(choose_.below(8)), base == Base::Float ? ".0" : base == Base::Uint ? "u" : ""});
}

Writer::Text Writer::construct(const GlslType& type) {
  Text list;
  if (type.length != 0) {
    for (uint32_t count = type.length; count > 0; --count) add_to_list(list, value(type.element()));
  } else if (type.record != nullptr) {
    for (const Member& member : type.record->members) add_to_list(list, value(member.type));
  } else if (type.facts().is_matrix() && choose_.one_in(3)) {
    const TypeId source = choose_.one_in(2) ? any_matrix() : kFloat;
    return matrix_from(type.keyword, source, value(source));
  } else {
    for (uint32_t filled = 0; filled < type.facts().components;) {
      const TypeId part = type.facts().is_matrix() ? vector_of(any_base()) : basic_type();
      const bool changes_sign = (keyword_type(part).base == Base::Uint) != (type.facts().base == Base::Uint);
      add_to_list(list, changes_sign ? small(part) : value(part));
      if (filled == 0 && keyword_type(part).is_scalar() && choose_.one_in(2)) {
        if (type.facts().is_matrix()) return matrix_from(type.keyword, part, list);
        break;
      }
      filled += keyword_type(part).components;
    }
  }
  return join({type.spelling(), "(", list, ")"});
}

// The constructor with one argument, a scalar or a matrix.
Writer::Text Writer::matrix_from(TypeId type, TypeId source_type, const Text& source) const {
  const Type& to = keyword_type(type);
  const Type& from = keyword_type(source_type);
  if (!is_reference_ || (to.columns == to.rows && from.columns == from.rows))
    return join({type_keyword(type), "(", source, ")"});
  if (from.is_scalar()) return join({"(", ones_on_diagonal(to.columns, to.rows), " * float(", source, "))"});
  return join({"(", ones_on_diagonal(from.rows, to.rows), " * ", source, " * ",
               ones_on_diagonal(to.columns, from.columns), " + ",
               ones_on_diagonal(to.columns, to.rows, std::min(from.columns, from.rows)), ")"});
}

// A part of a value that is not a variable.
Writer::Text Writer::selection(const GlslType& type) {
  GlslType whole = value_type();
  if (es300_ && type == kInt && whole.length != 0)
    return join({"(", choose_.one_in(2) ? construct(whole) : value(whole), ".length())"});
  if (!whole.contains(type, false) && type.is_basic()) whole = vector_type(type.facts().base, 4);
  if (!whole.contains(type, false)) return construct(type);
  const Text text = value(whole);
  // The value may be nothing but a fragment output's name.
  const bool constant_index = std::ranges::any_of(symbols_, [&text](const Symbol& symbol) {
    return symbol.needs_constant_index && text.find(symbol.name) != Text::npos;
  });
  return select(text, whole, type, false, constant_index);
}

// For an operand that runs after those made since `start`, and so can't conflict with them.
Writer::Text Writer::value_after(Effects start, const GlslType& type) {
  const Effects earlier = std::exchange(effects_, start);
  Text text = value(type);
  effects_.add(earlier);
  return text;
}

Writer::Text Writer::conditional(const GlslType& type) {
  const Effects start = effects_;
  const Text test = value(kBool);
  const Text if_true = value_after(start, type);
  const Text if_false = value_after(start, type);
  if (!is_reference_ || !constant_only_) return join({"(", test, " ? ", if_true, " : ", if_false, ")"});
  const Type& facts = type.facts();
  const TypeId number = facts.base == Base::Bool ? vector_type(Base::Int, facts.rows) : type.keyword;
  const std::string_view as_number = type_keyword(number);
  const std::string_view as_factor = type_keyword(scalar_type(keyword_type(number).base));
  return join({type.spelling(), "(", as_number, "(", if_true, ") * ", as_factor, "(", test, ") + ", as_number, "(",
               if_false, ") * ", as_factor, "(!", test, "))"});
}

Writer::Text Writer::sequence(const GlslType& type) {
  const Effects start = effects_;
  const GlslType first = part_of_a_variable();
  const MaybeText effect = first.has_array() ? std::nullopt : assignment(first);
  return join({"(", effect ? *effect : value(kFloat), ", ", value_after(start, type), ")"});
}

}  // namespace glvet::fuzz

// Unary, binary and assignment operators.
#include "writer.h"

namespace glvet::fuzz {
namespace {

std::string binary(std::initializer_list<std::string_view> parts) { return join({"(", join(parts), ")"}); }

std::string_view extreme_literal(Base base, Choices& choose) {
  if (base == Base::Int) return choose.one_of({"2147483647", "(-2147483647 - 1)", "(-1)", "32", "0x7fff", "017"});
  if (base == Base::Uint) return choose.one_of({"4294967295u", "0x80000000u", "32u", "65536u"});
  return choose.one_of({"0.5", "0.1", "(-0.0)", "3.4028235e38", "1e-45", "1e40", "16777217.0", "(-1.0)", "1e10"});
}

}  // namespace

Writer::Text Writer::operation(TypeId type) {
  const Type& facts = keyword_type(type);
  if (facts.base == Base::Bool) return facts.is_scalar() ? boolean_operation() : construct(type);
  const TypeId scalar = scalar_type(facts.base);
  switch (choose_.below(8)) {
    case 0: return binary({choose_.one_of({"-", "-", "+"}), value(type)});
    case 1: return binary({small(scalar), choose_.one_of({" + ", " - ", " * "}), small(type)});
    case 2:
      if (exact_) break;
      return join({type_keyword(type), "(", extreme_literal(facts.base, choose_), ")"});
    case 3:
    case 4:
      if (facts.is_integer()) return integer_operation(type);
      if (!facts.is_scalar() && choose_.one_in(2)) return linear_product(type);
      if (!exact_) return binary({value(type), " / ", value(choose_.one_in(2) ? scalar : type)});
      return facts.is_matrix() ? linear_product(type) : join({"floor(", value(type), " / 4.0)"});
    default: break;
  }
  const TypeId right = choose_.one_in(3) ? scalar : type;
  const bool multiplies = !facts.is_matrix() || right == scalar;
  return binary({small(type), choose_.one_of({" + ", " - ", multiplies ? " * " : " + "}), small(right)});
}

Writer::Text Writer::boolean_operation() {
  const Effects start = effects_;
  switch (choose_.below(7)) {
    case 0: return binary({"!", value(kBool)});
    case 1: return binary({value(kBool), " ^^ ", value(kBool)});
    case 2:
    case 3: {
      const Text left = value(kBool);
      const bool is_and = !choose_.one_in(2);
      const Text right = value_after(start, kBool);
      if (is_reference_ && constant_only_) return join({is_and ? "all" : "any", "(bvec2(", left, ", ", right, "))"});
      return binary({left, is_and ? " && " : " || ", right});
    }
    case 4: {
      const GlslType type = value_type();
      return binary({value(type), choose_.one_of({" == ", " != "}), value(type)});
    }
    default: {
      const auto type = choose_.one_of<TypeId>({kFloat, kInt, es300_ ? kUint : kFloat});
      return binary({value(type), choose_.one_of({" < ", " > ", " <= ", " >= "}), value(type)});
    }
  }
}

Writer::Text Writer::integer_operation(TypeId type) {
  const Type& facts = keyword_type(type);
  const TypeId right = choose_.one_in(2) ? scalar_type(facts.base) : type;
  const std::string_view nonzero = !exact_ ? "" : facts.base == Base::Int ? " + 1" : " + 1u";
  switch (es300_ ? choose_.below(5) : 0) {
    case 0: return binary({small(type), " / ", binary({small(right), nonzero})});
    case 1: return binary({small(type), " % ", binary({small(right), nonzero})});
    case 2: return binary({"~", small(type)});
    case 3: return binary({small(type), choose_.one_of({" & ", " | ", " ^ "}), small(right)});
    default: {
      const TypeId count = vector_type(choose_.one_in(2) ? Base::Uint : Base::Int, keyword_type(right).rows);
      if (exact_ && facts.base == Base::Int) return binary({value(type), " >> ", small(count)});
      return binary({value(type), choose_.one_of({" << ", " >> "}), small(count)});
    }
  }
}

Writer::Text Writer::linear_product(TypeId type) {
  const Type& facts = keyword_type(type);
  const uint32_t inner = es300_ ? choose_.between(2, 4) : facts.rows;
  const TypeId vector = vector_type(Base::Float, inner);
  if (facts.is_vector() && choose_.one_in(2))
    return binary({small(vector), " * ", small(matrix_type(facts.rows, inner))});
  return binary({small(matrix_type(inner, facts.rows)), " * ",
                 small(facts.is_vector() ? vector : matrix_type(facts.columns, inner))});
}

// The right side may read the target.
Writer::MaybeText Writer::assignment(const GlslType& type) {
  const uint64_t read_elsewhere = effects_.read;
  Text source = value(type);
  const MaybeText target = writable(type, read_elsewhere);
  return target ? binary({*target, " = ", source}) : source;
}

Writer::MaybeText Writer::update(TypeId type) {
  const Type& facts = keyword_type(type);
  if (facts.base == Base::Bool || !afford(1)) return std::nullopt;
  const uint64_t read_elsewhere = effects_.read;
  if (choose_.one_in(3)) {
    const MaybeText target = writable(type, read_elsewhere);
    if (!target) return std::nullopt;
    const std::string_view step = choose_.one_of({"++", "--"});
    return choose_.one_in(2) ? binary({step, *target}) : binary({*target, step});
  }

  TypeId right = choose_.one_in(3) ? scalar_type(facts.base) : type;
  std::string_view op = choose_.one_of({" += ", " -= ", " *= ", exact_ ? " += " : " /= "});
  if (es300_ && facts.is_integer() && choose_.one_in(2)) {
    op = exact_ ? choose_.one_of({" &= ", " |= ", " ^= ", " >>= "})
                : choose_.one_of({" &= ", " |= ", " ^= ", " >>= ", " <<= ", " %= "});
  }
  Text source;
  if (op == " *= " && (facts.is_matrix() || (facts.base == Base::Float && facts.is_vector() && choose_.one_in(2)))) {
    const uint32_t size = facts.is_matrix() ? facts.columns : facts.rows;
    right = matrix_type(size, size);
  }
  if (op == " *= " && exact_) {
    // Factors that make nothing larger: a sign, or a matrix that moves the second component to the first.
    source =
        keyword_type(right).is_matrix()
            ? join({type_keyword(right), "(mat2(0.0, 1.0, -1.0, 0.0))"})
            : join({type_keyword(right), "(", value(kBool), facts.base == Base::Uint ? " ? 3 : 1)" : " ? -1 : 1)"});
  } else {
    source = small(right);
  }
  const MaybeText target = writable(type, read_elsewhere);
  return target ? binary({*target, op, source}) : binary({literal(type), op == " *= " ? " * " : " + ", source});
}

}  // namespace glvet::fuzz

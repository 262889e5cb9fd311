// Scopes, and the ways to a variable's parts.
#include <algorithm>
#include <utility>

#include "writer.h"

namespace glvet::fuzz {
namespace {

bool offers(const Symbol& symbol, const GlslType& type, bool to_write) {
  return symbol.type.contains(type, to_write) && !(symbol.needs_constant_index && type.length != 0);
}

// In Mode::Reference, this and a number follow the name of a local that would hide another.
constexpr std::string_view kHiderMark = "_hider";

std::string_view without_hider_mark(std::string_view name) { return name.substr(0, name.find(kHiderMark)); }

}  // namespace

void Writer::add_symbol(Symbol symbol) {
  const auto position = static_cast<uint32_t>(symbols_.size());
  const uint32_t bit =
      routine_ != nullptr ? kGlobalBits + position % (64 - kGlobalBits) : 1 + position % (kGlobalBits - 1);
  if (exact_ && symbol.is_writable()) symbol.bit = uint64_t{1} << bit;
  for (Symbol& earlier : symbols_) {
    if (earlier.hidden_by == 0 && without_hider_mark(earlier.name) == without_hider_mark(symbol.name))
      earlier.hidden_by = position;
  }
  symbols_.push_back(std::move(symbol));
}

Writer::Text Writer::local_name() {
  if (!may_shadow_ || !choose_.one_in(6)) return new_name("l");
  const Symbol* outer = find_symbol([this](const Symbol& symbol) {
    return symbol.role == Role::Private && &symbol < symbols_.data() + scope_.symbols;
  });
  if (outer == nullptr) return new_name("l");
  return is_reference_ ? join({outer->name, kHiderMark, std::to_string(symbols_.size())}) : outer->name;
}

Writer::Scope Writer::open_scope() { return std::exchange(scope_, {symbols_.size(), records_.size()}); }

void Writer::close_scope(Scope outer) {
  while (symbols_.size() > scope_.symbols) symbols_.pop_back();
  for (Symbol& symbol : symbols_) {
    if (symbol.hidden_by >= scope_.symbols) symbol.hidden_by = 0;
  }
  records_.resize(scope_.records);
  scope_ = outer;
}

Writer::MaybeText Writer::readable(const GlslType& type) {
  const Symbol* found = find_symbol([&](const Symbol& symbol) {
    return (!constant_only_ || symbol.role == Role::Constant) && !(symbol.bit & effects_.written) &&
           offers(symbol, type, false);
  });
  if (found == nullptr) return std::nullopt;
  effects_.read |= found->bit;
  return select(found->name, found->type, type, false, found->needs_constant_index, found->is_in_block);
}

Writer::MaybeText Writer::writable(const GlslType& type, uint64_t read_elsewhere) {
  const Symbol* found = find_symbol([&](const Symbol& symbol) {
    return symbol.is_writable() && !(symbol.bit & (read_elsewhere | effects_.written)) && offers(symbol, type, true);
  });
  if (found == nullptr) return std::nullopt;
  effects_.written |= found->bit;
  return select(found->name, found->type, type, true, found->needs_constant_index);
}

// A type that something can be assigned to, if anything can.
GlslType Writer::part_of_a_variable() {
  const Symbol* found = find_symbol([](const Symbol& symbol) { return symbol.is_writable(); });
  GlslType type = found != nullptr ? found->type : kFloat;
  while (!type.is_keyword() && (!is_value(type) || !choose_.one_in(3))) {
    type = type.length != 0 ? type.element() : choose_.among(type.record->members).type;
  }
  if (!type.is_keyword() || !choose_.one_in(3)) return type;
  return vector_type(type.facts().base, choose_.between(1, type.facts().rows));
}

Writer::Text Writer::select(Text whole, const GlslType& type, const GlslType& part, bool to_write, bool constant_index,
                            bool in_block) {
  if (is_reference_ && in_block && type.is_keyword() && type.facts().is_vector())
    return select(join({"load(", whole, ")"}), type, part, to_write);
  if (type == part) return whole;
  const auto indexed = [&](uint32_t count) {
    return join(
        {whole, "[", constant_index ? std::to_string(choose_.below(count)) : index(count, type.is_opaque()), "]"});
  };
  if (type.length != 0) return select(indexed(type.length), type.element(), part, to_write, false, in_block);
  if (type.record != nullptr) {
    std::vector<const Member*> ways;
    for (const Member& member : type.record->members) {
      if (member.type.contains(part, to_write)) ways.push_back(&member);
    }
    const Member& member = *choose_.among(ways);
    return select(join({whole, ".", member.name}), member.type, part, to_write, false, in_block);
  }
  const Type& facts = type.facts();
  if (facts.is_matrix())
    return select(indexed(facts.columns), vector_type(Base::Float, facts.rows), part, to_write, false, in_block);
  if (part.facts().is_scalar() && choose_.one_in(3)) return indexed(facts.rows);
  if (!choose_.one_in(8)) return whole + swizzle(facts.rows, part.facts().rows, to_write);
  return select(whole + swizzle(facts.rows, facts.rows, to_write), type, part, to_write);
}

Writer::Text Writer::swizzle(uint32_t from, uint32_t count, bool to_write) {
  Text letters(choose_.one_of({"xyzw", "rgba", "stpq"}).substr(0, from));
  Text text = ".";
  while (count-- > 0) {
    const uint32_t position = choose_.below(letters.size());
    text += letters[position];
    if (to_write) letters.erase(position, 1);
  }
  return text;
}

// An index that may be out of range is never a constant, as that is an error.
Writer::Text Writer::index(uint32_t count, bool of_opaque) {
  const Text last = std::to_string(count - 1);
  if (constant_only_ || (of_opaque && es300_) || !choose_.one_in(2)) return std::to_string(choose_.below(count));
  const Symbol* counter =
      find_symbol([](const Symbol& symbol) { return symbol.role == Role::Counter && symbol.type == kInt; });
  if (counter != nullptr && (!es300_ || choose_.one_in(2))) {
    if (exact_) return join({"int(min(float(", counter->name, "), ", last, ".0))"});
    return join({counter->name, choose_.one_of({"", "", " + 1", " - 1", " * 2", " / 2"})});
  }
  if (!es300_) return last;
  switch (choose_.below(exact_ ? 4 : 6)) {
    case 0: return join({small(kInt), " % ", std::to_string(count)});
    case 1: return join({"clamp(", value(kInt), ", 0, ", last, ")"});
    case 2: return join({value(kInt), " & ", last});
    case 3: return join({"min(", value(kUint), ", ", last, "u)"});
    case 4: return join({"uint(unknown) * ", value(kUint)});
    default: return join({"unknown + ", value(kInt)});
  }
}

}  // namespace glvet::fuzz

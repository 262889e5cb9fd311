#include <utility>

#include "writer.h"

namespace glvet::fuzz {
namespace {

constexpr uint32_t kDeepestIndent = 5;

}  // namespace

void Writer::line(std::initializer_list<std::string_view> parts) {
  text_.append(size_t{2} * indent_, ' ');
  text_ += join(parts) + "\n";
  if (routine_ != nullptr) routine_->effects.add(effects_);
  effects_ = {};
}

void Writer::statements(uint32_t most) {
  ++indent_;
  for (uint32_t count = choose_.between(1, most); count > 0 && statements_left_ > 0; --count) {
    --statements_left_;
    statement();
  }
  --indent_;
}

void Writer::statement() {
  switch (choose_.below(indent_ < kDeepestIndent ? 16 : 10)) {
    case 0:
    case 1:
    case 2: return declare_local();
    case 3: return indent_ > 2 || !exact_ ? jump() : expression_statement();
    case 10:
    case 11: return branch();
    case 12:
    case 13: return loop();
    case 14: return es300_ ? switch_statement() : branch();
    case 15:
      line({"{"});
      block();
      return line({"}"});
    default: return expression_statement();
  }
}

// What stands between a pair of braces.
void Writer::block() {
  const Scope outer = open_scope();
  const bool could_shadow = std::exchange(may_shadow_, true);
  statements(4);
  add_scope_to_checksum();
  may_shadow_ = could_shadow;
  close_scope(outer);
}

void Writer::expression_statement() {
  const GlslType type = part_of_a_variable();
  MaybeText text;
  if (!routines_.empty() && choose_.one_in(3)) text = call(choose_.among(routines_));
  if (!text && type.is_basic() && choose_.one_in(3)) text = update(type.keyword);
  if (!text) text = choose_.one_in(8) ? value(type) : assignment(type);
  line({*text, ";"});
}

void Writer::declare_local() {
  if (choose_.one_in(16)) return line({declare_struct(false)});
  const GlslType type = plain_type();
  const Text name = local_name();
  const Text declared = precision(type) + type.declare(name);
  if (is_value(type) && choose_.one_in(6)) {
    line({"const ", declared, " = ", constant(type), ";"});
    return add_symbol({name, type, Role::Constant});
  }
  const bool has_initializer = is_value(type) && !choose_.one_in(4);
  line({declared, has_initializer ? " = " + converted(type) : "", ";"});
  add_symbol({name, type, Role::Private});
  if (exact_ && !has_initializer) initialize(name, type);
}

void Writer::initialize(const Text& place, const GlslType& type) {
  if (is_value(type)) return line({place, " = ", literal(type), ";"});
  for (uint32_t at = 0; at < type.length; ++at) initialize(join({place, "[", std::to_string(at), "]"}), type.element());
  if (type.length != 0) return;
  for (const Member& member : type.record->members) initialize(join({place, ".", member.name}), member.type);
}

void Writer::add_to_checksum(const Text& place, const GlslType& type) {
  if (type.length != 0 || (type.record == nullptr && type.facts().is_matrix())) {
    const GlslType part = type.length != 0 ? type.element() : vector_type(Base::Float, type.facts().rows);
    const uint32_t count = type.length != 0 ? type.length : type.facts().columns;
    for (uint32_t at = 0; at < count; ++at) add_to_checksum(join({place, "[", std::to_string(at), "]"}), part);
  } else if (type.record != nullptr) {
    for (const Member& member : type.record->members) add_to_checksum(join({place, ".", member.name}), member.type);
  } else {
    effects_.written |= kChecksumBit;
    const std::string_view padding = type.facts().rows == 2 ? ", 0, 0" : type.facts().rows == 3 ? ", 0" : "";
    line({"note(vec4(", place, type.facts().base == Base::Uint ? " % 4093u" : "", padding, "));"});
  }
}

void Writer::add_scope_to_checksum() {
  if (!exact_) return;
  ++indent_;
  for (size_t at = scope_.symbols; at < symbols_.size(); ++at) {
    const Symbol& symbol = symbols_[at];
    // Some locals stay out, so that there is dead code and there are functions with no effect.
    if (symbol.role != Role::Private || choose_.one_in(3)) continue;
    add_to_checksum(symbol.name, symbol.type);
  }
  --indent_;
}

void Writer::branch() {
  line({"if (", value(kBool), ") {"});
  block();
  while (statements_left_ > 0 && choose_.one_in(3)) {
    const bool is_last = !choose_.one_in(3);
    line({"} else ", is_last ? "" : join({"if (", value(kBool), ") "}), "{"});
    block();
    if (is_last) break;
  }
  line({"}"});
}

void Writer::jump() {
  std::vector<std::string_view> words;
  if (in_loop_) words.emplace_back("continue");
  if (in_loop_ || open_switches_ > 0) words.emplace_back("break");
  if (!exact_ || routine_->name != "main") words.emplace_back("return");
  if (!exact_ && stage_ == Stage::Fragment) words.emplace_back("discard");
  if (words.empty()) return line({";"});
  const std::string_view word = choose_.among(words);
  const Text guard = choose_.one_in(4) ? "" : join({"if (", value(kBool), ") "});
  if (is_reference_ && word == "continue" && open_switches_ > 1) {
    ++flagged_continues_;
    return line({guard, "{ continuing = true; break; }"});
  }
  line(
      {guard, word, word == "return" && routine_->result != kVoid ? " " + full_expression(routine_->result) : "", ";"});
}

void Writer::switch_statement() {
  const bool is_unsigned = choose_.one_in(3);
  line({"switch (", small(is_unsigned ? kUint : kInt), is_unsigned ? " % 6u) {" : " % 6) {"});
  const Scope outer = open_scope();
  ++open_switches_;
  const uint32_t flagged_before = flagged_continues_;
  const bool could_shadow = std::exchange(may_shadow_, false);
  const uint32_t labels = choose_.between(1, 5);
  const uint32_t default_at = choose_.below(labels + 1);
  const uint32_t first = choose_.below(6);
  for (uint32_t at = 0; at < labels; ++at) {
    line({at == default_at ? "default" : join({"case ", std::to_string((first + at) % 6), is_unsigned ? "u" : ""}),
          ":"});
    const bool is_last = at + 1 == labels;
    if (!is_last && choose_.one_in(5)) continue;
    statements(2);
    // A later label would skip the initializers.
    if (exact_) {
      add_scope_to_checksum();
      close_scope(scope_);
    }
    if (is_last || !choose_.one_in(3)) line({"  break;"});
  }
  may_shadow_ = could_shadow;
  --open_switches_;
  close_scope(outer);
  line({"}"});
  if (flagged_continues_ != flagged_before) pass_continue_on();
}

// Carries a flagged `continue` out of the next switch, or to its loop.
void Writer::pass_continue_on() {
  line({open_switches_ > 0 ? "if (continuing) break;" : "if (continuing) { continuing = false; continue; }"});
}

// A loop's header and its body are one scope.
void Writer::loop() {
  const uint32_t turns = choose_.between(1, 4);
  if (!afford(turns)) return expression_statement();
  const Text counter = new_name("i");
  const Text limit = std::to_string(turns);
  const uint32_t form = es300_ ? choose_.below(6) : 0;
  if (form >= 3) line({"int ", counter, " = 0;"});
  const Scope outer = open_scope();
  const uint32_t outer_repeats = std::exchange(repeats_, repeats_ * (turns + 1));
  const bool was_in_loop = std::exchange(in_loop_, true);
  const uint32_t outer_switches = std::exchange(open_switches_, 0);
  const uint32_t flagged_outside = flagged_continues_;
  const auto test = [&] { return join({counter, "++ < ", limit, choose_.one_in(2) ? " && " + value(kBool) : ""}); };
  switch (form) {
    case 2: line({"for (int ", counter, " = 0; ", test(), "; ", full_expression(part_of_a_variable()), ") {"}); break;
    case 3: line({"while (", choose_.one_in(4) ? join({"bool ", new_name("c"), " = "}) : "", test(), ") {"}); break;
    case 4: line({"for (;;) { if (!(", test(), ")) break;"}); break;
    case 5: line({"do {"}); break;
    default: line({counted_header(counter, turns)});
  }
  if (form >= 2) add_symbol({counter, kInt, Role::Counter});
  statements(4);
  add_scope_to_checksum();
  close_scope(outer);
  line({form == 5 ? join({"} while (", test(), ");"}) : "}"});
  in_loop_ = was_in_loop;
  open_switches_ = outer_switches;
  flagged_continues_ = flagged_outside;
  repeats_ = outer_repeats;
}

// The forms that ES 1.00 allows. The counter is never negative in the body.
Writer::Text Writer::counted_header(const Text& counter, uint32_t turns) {
  const bool is_float = choose_.one_in(5);
  add_symbol({counter, is_float ? kFloat : kInt, Role::Counter});
  const auto number = [is_float](uint32_t n) { return std::to_string(n) + (is_float ? ".0" : ""); };
  const Text start = join({"for (", is_float ? "float " : "int ", counter, " = "});
  switch (choose_.below(5)) {
    case 0: return join({start, number(turns), "; ", counter, " > ", number(0), "; --", counter, ") {"});
    case 1:
      return join(
          {start, number(2 * turns - 1), "; ", counter, " >= ", number(0), "; ", counter, " -= ", number(2), ") {"});
    case 2:
      return join(
          {start, number(1), "; ", counter, " <= ", number(2 * turns), "; ", counter, " += ", number(2), ") {"});
    default:
      return join({start, number(0), "; ", counter, choose_.one_of({" < ", " < ", " != "}), number(turns), "; ",
                   counter, "++) {"});
  }
}

}  // namespace glvet::fuzz

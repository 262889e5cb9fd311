// The program's outline: both shaders, their globals and their functions.
#include <algorithm>
#include <random>
#include <utility>

#include "writer.h"

namespace glvet::fuzz {

GeneratedProgram generate_program(Choices& choices, Mode mode, bool is_desktop) {
  return Writer(choices, mode).program(is_desktop);
}

std::vector<uint8_t> bytes_from_seed(uint32_t seed) {
  std::mt19937 random(seed);
  std::vector<uint8_t> bytes(size_t{1} << 15);
  for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random());
  return bytes;
}

// Both shaders start with the same text, so that their uniforms match.
GeneratedProgram Writer::program(bool is_desktop) {
  const uint32_t dialect = choose_.below(8);
  es300_ = dialect >= 3;
  version_ = es300_ ? Version::Es300 : Version::Es100;
  spec_ = is_desktop ? Spec::Desktop : dialect >= 2 ? Spec::WebGL2 : Spec::WebGL1;
  text_ = is_desktop ? desktop_directives() : directives();
  line({"uniform int unknown;"});
  add_symbol({"unknown", kInt, Role::ReadOnly});
  for (uint32_t count = choose_.below(4); count > 0; --count) line({declare_struct(count == 1 && choose_.one_in(2))});
  for (uint32_t count = choose_.below(7); count > 0; --count) declare_uniform();
  for (uint32_t count = es300_ ? choose_.below(3) : 0; count > 0; --count) declare_block();
  for (uint32_t count = choose_.below(4); count > 0; --count) varyings_.push_back(plan_varying());
  if (exact_) declare_checksum();
  return {spec_, extensions_, shader(Stage::Vertex), shader(Stage::Fragment)};
}

Writer::Text Writer::shader(Stage stage) {
  const Text shared = text_;
  const Scope outer = open_scope();
  stage_ = stage;
  routines_.clear();
  unset_globals_.clear();
  if (!exact_ && stage == Stage::Vertex) {
    if (extensions_.has(Extension::Multiview)) line({"layout(num_views = 2) in;"});
    if (choose_.one_in(4)) line({"invariant gl_Position;"});
  }
  if (stage == Stage::Vertex) declare_attributes();
  if (stage == Stage::Fragment && es300_) declare_outputs();
  for (const Varying& varying : varyings_) declare_varying(varying);
  if (exact_) line({!es300_ ? "varying" : stage == Stage::Vertex ? "out" : "in", " vec4 vertex_checksum;"});
  if (!exact_) is_desktop() ? add_desktop_variables() : add_builtin_variables();
  list_builtin_functions();
  for (uint32_t count = choose_.below(5); count > 0; --count) declare_global();
  for (uint32_t count = choose_.below(5); count > 0; --count) define_function();
  define_main();
  close_scope(outer);
  return std::exchange(text_, shared);
}

void Writer::declare_checksum() {
  line({"vec4 checksum = vec4(0.0);"});
  if (is_reference_) line({"bool continuing = false;"});
  line({"void note(vec4 v) { checksum = mod(checksum.yzwx * 5.0 + v + vec4(1.0, 2.0, 3.0, 4.0), 4096.0); }"});
  for (TypeId type = {1}; is_reference_ && es300_ && type.index < kKeywordTypeCount; ++type.index) {
    if (!keyword_type(type).is_vector()) continue;
    const std::string_view name = type_keyword(type);
    // An identity that neither Mesa nor the optimiser sees through.
    const Text same = keyword_type(type).base == Base::Bool ? join({"equal(v, ", name, "(true))"}) : "max(v, v)";
    line({name, " load(", name, " v) { return ", same, "; }"});
  }
  for (uint32_t columns = 2; columns <= 4; ++columns) {
    for (uint32_t rows = es300_ ? 2 : columns; rows <= (es300_ ? 4 : columns); ++rows) {
      const std::string_view type = type_keyword(matrix_type(columns, rows));
      line({type, " small(", type, " m) { for (int i = 0; i < ", std::to_string(columns),
            "; i++) m[i] = mod(m[i], 16.0); return m; }"});
    }
  }
}

void Writer::declare_global() {
  const GlslType type = plain_type();
  const bool has_initializer = is_value(type) && !choose_.one_in(3);
  const bool is_constant = has_initializer && choose_.one_in(3);
  const Symbol symbol = {new_name("g"), type, is_constant ? Role::Constant : Role::Private};
  Text initializer = has_initializer ? " = " + constant(type) : "";
  // WebGL lets an ES 1.00 initializer read a uniform.
  if (!exact_ && (!es300_ || is_desktop()) && !is_constant && type.is_basic() && choose_.one_in(2))
    initializer = join({" = ", type.spelling(), "(unknown)"});
  line({is_constant ? "const " : "", precision(type), type.declare(symbol.name), initializer, ";"});
  add_symbol(symbol);
  if (exact_ && !has_initializer) unset_globals_.push_back(symbol);
}

void Writer::define_function() {
  Routine routine;
  routine_ = &routine;
  const Scope outer = open_scope();
  if (!choose_.one_in(4)) routine.result = value_type();
  Text parameters;
  for (uint32_t count = choose_.below(4); count > 0; --count) declare_parameter(routine, parameters);
  routine.name = new_name("f");
  if (!routines_.empty() && choose_.one_in(4)) {
    const Text& taken = choose_.among(routines_).name;
    const auto differs = [&](const Routine& other) {
      return other.name != taken || other.arguments.size() != routine.arguments.size();
    };
    if (std::ranges::all_of(routines_, differs)) routine.name = taken;
  }
  const Text header =
      join({precision(routine.result), routine.result.spelling(), " ", routine.name, "(", parameters, ")"});
  if (choose_.one_in(6)) line({header, ";"});
  line({header, " {"});
  for (size_t at = 0; exact_ && at < routine.arguments.size(); ++at) {
    const Symbol& parameter = symbols_[scope_.symbols + at];
    if (routine.arguments[at].direction == Direction::Out) initialize(parameter.name, parameter.type);
  }
  statements_left_ = 8;
  may_shadow_ = true;
  statements(4);
  add_scope_to_checksum();
  if (routine.result != kVoid)
    line({!exact_ && choose_.one_in(6) ? "  if (unknown > 0)" : " ", " return ", value(routine.result), ";"});
  line({"}"});
  close_scope(outer);
  routine_ = nullptr;
  constexpr uint64_t kGlobals = (uint64_t{1} << kGlobalBits) - 1;
  routine.effects = {routine.effects.read & kGlobals, routine.effects.written & kGlobals};
  routines_.push_back(std::move(routine));
}

void Writer::declare_parameter(Routine& routine, Text& list) {
  const auto direction = choose_.one_of<Direction>({Direction::In, Direction::In, Direction::Out, Direction::InOut});
  GlslType type = direction == Direction::In ? value_type()
                  : choose_.one_in(2)        ? part_of_a_variable()
                                             : vector_of(any_base());
  // A global's type, so that there is something to pass even if the type has no expressions.
  const Symbol* model = find_symbol([direction](const Symbol& symbol) {
    return !(symbol.type.record != nullptr && symbol.type.record->is_block) &&
           (direction == Direction::In || symbol.is_writable());
  });
  if (model != nullptr && choose_.one_in(3)) type = model->type;
  const bool is_constant = direction == Direction::In && !type.is_opaque() && choose_.one_in(6);
  const Text name = new_name("p");
  const std::string_view word = direction == Direction::Out ? "out " : direction == Direction::InOut ? "inout " : "";
  add_to_list(list, join({is_constant ? "const in " : word, precision(type), type.declare(name)}));
  routine.arguments.push_back({type, direction});
  add_symbol({name, type, is_constant || type.is_opaque() ? Role::ReadOnly : Role::Private});
}

void Writer::define_main() {
  Routine routine;
  routine.name = "main";
  routine_ = &routine;
  line({"void main() {"});
  ++indent_;
  if (is_desktop() && stage_ == Stage::Vertex) write_vertex_outputs();
  for (const Symbol& global : unset_globals_) initialize(global.name, global.type);
  line({"{"});
  const Scope outer = open_scope();
  statements_left_ = 20;
  may_shadow_ = true;
  ++indent_;
  for (uint32_t count = choose_.below(4); count > 0; --count) declare_local();
  --indent_;
  statements(10);
  add_scope_to_checksum();
  close_scope(outer);
  line({"}"});
  --indent_;
  if (exact_) paint();
  line({"}"});
  routine_ = nullptr;
}

void Writer::paint() {
  for (const Symbol& symbol : symbols_) {
    if (symbol.role == Role::Private) add_to_checksum(symbol.name, symbol.type);
  }
  if (stage_ == Stage::Fragment) {
    line({"  note(floor(vertex_checksum + 0.5));"});
    return line({es300_ ? "  color" : "  gl_FragColor", " = checksum;"});
  }
  for (const Varying& varying : varyings_)
    line({"  ", varying.member.name, " = ", small(varying.member.type.keyword), ";"});
  line({"  vertex_checksum = checksum;"});
  line({"  gl_Position = position;"});
}

}  // namespace glvet::fuzz

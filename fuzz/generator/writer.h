// The generator's state. Each group of functions has the file that it names.
//
// How Mode::Exact keeps numbers exact: arithmetic takes only "small" operands, from 0 to 15, so no result passes 2^15.
// A variable may be moved by a small amount once for each step, and steps are counted, so none passes 2^17. Only
// unsigned integers may wrap, and they are made small before they convert.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "builtins.h"
#include "generator.h"
#include "model.h"

namespace glvet::fuzz {

class Writer {
 public:
  Writer(Choices& choices, Mode mode)
      : choose_(choices), exact_(mode != Mode::Any), is_reference_(mode == Mode::Reference) {}

  GeneratedProgram program(bool is_desktop);

 private:
  using Text = std::string;
  using MaybeText = std::optional<std::string>;

  static constexpr uint32_t kMostWork = 2000;
  static constexpr uint32_t kGlobalBits = 24;
  static constexpr uint64_t kChecksumBit = 1;

  struct Scope {
    size_t symbols = 0;
    size_t records = 0;
  };
  struct Varying {
    Text qualifiers;
    Member member;
    Text block{};  // the `in` and `out` block that holds it, if any
  };

  // types.cpp
  Base any_base();
  TypeId vector_of(Base base);
  TypeId any_matrix();
  TypeId basic_type();
  TypeId sampler();
  GlslType plain_type();
  GlslType value_type();
  GlslType uniform_type();
  bool is_value(const GlslType& type) const { return !type.is_opaque() && (es300_ || !type.has_array()); }
  Text precision(const GlslType& type);
  Text declare_struct(bool with_sampler);

  // places.cpp
  Text new_name(std::string_view prefix) { return join({prefix, std::to_string(++names_)}); }
  void add_symbol(Symbol symbol);
  Text local_name();
  Scope open_scope();
  void close_scope(Scope outer);
  template <typename Predicate>
  const Symbol* find_symbol(Predicate fits);
  MaybeText readable(const GlslType& type);
  MaybeText writable(const GlslType& type, uint64_t read_elsewhere);
  GlslType part_of_a_variable();
  Text select(Text whole, const GlslType& type, const GlslType& part, bool to_write, bool constant_index = false,
              bool in_block = false);
  Text swizzle(uint32_t from, uint32_t count, bool to_write);
  Text index(uint32_t count, bool of_opaque);

  // expressions.cpp
  Text full_expression(const GlslType& type);
  Text constant(const GlslType& type);
  Text value(const GlslType& type);
  MaybeText compound_value(const GlslType& type);
  Text small(TypeId type);
  Text literal(const GlslType& type);
  Text scalar_literal(Base base);
  Text construct(const GlslType& type);
  Text matrix_from(TypeId type, TypeId source_type, const Text& source) const;
  Text selection(const GlslType& type);
  Text value_after(Effects start, const GlslType& type);
  Text conditional(const GlslType& type);
  Text sequence(const GlslType& type);

  // operators.cpp
  Text operation(TypeId type);
  Text boolean_operation();
  Text integer_operation(TypeId type);
  Text linear_product(TypeId type);
  MaybeText assignment(const GlslType& type);
  MaybeText update(TypeId type);

  // calls.cpp
  bool afford(uint32_t steps);
  MaybeText call(const GlslType& result);
  MaybeText call(const Routine& routine);
  bool is_available(const Availability& availability) const;
  void list_builtin_functions();
  MaybeText builtin_call(TypeId result);
  MaybeText builtin_argument(const BuiltinOverload& overload, uint32_t position);

  // statements.cpp
  void line(std::initializer_list<std::string_view> parts);
  void statements(uint32_t most);
  void statement();
  void block();
  void expression_statement();
  void declare_local();
  void initialize(const Text& place, const GlslType& type);
  void add_to_checksum(const Text& place, const GlslType& type);
  void add_scope_to_checksum();
  void branch();
  void jump();
  void switch_statement();
  void pass_continue_on();
  void loop();
  Text counted_header(const Text& counter, uint32_t turns);

  // interface.cpp
  Text directives();
  void declare_uniform();
  void declare_block();
  Varying plan_varying();
  void declare_varying(const Varying& varying);
  void declare_attributes();
  void declare_outputs();
  void add_builtin_variables();

  // desktop.cpp
  bool is_desktop() const { return spec_ == Spec::Desktop; }
  Text desktop_directives();
  TypeId desktop_sampler();
  Text converted(const GlslType& type);
  void add_desktop_variables();
  void write_vertex_outputs();

  // program.cpp
  Text shader(Stage stage);
  void declare_checksum();
  void declare_global();
  void define_function();
  void declare_parameter(Routine& routine, Text& list);
  void define_main();
  void paint();

  Choices& choose_;
  const bool exact_;
  const bool is_reference_;

  // Of the program
  Spec spec_{};
  Version version_{};
  bool es300_ = false;  // or a desktop version that has all of it
  ExtensionSet extensions_;
  uint32_t names_ = 0;
  std::deque<Record> all_records_;
  std::vector<Varying> varyings_;

  // Of the shader
  Stage stage_{};
  Text text_;
  std::vector<const BuiltinOverload*> builtins_;
  std::vector<Routine> routines_;
  std::vector<Symbol> unset_globals_;
  std::vector<Symbol> symbols_;
  std::vector<const Record*> records_;
  Scope scope_;

  // Of the function
  Routine* routine_ = nullptr;
  uint32_t statements_left_ = 0;
  uint32_t indent_ = 0;
  uint32_t repeats_ = 1;  // how often the enclosing loops may run this point
  bool in_loop_ = false;
  uint32_t open_switches_ = 0;  // inside the innermost loop
  uint32_t flagged_continues_ = 0;
  bool may_shadow_ = false;

  // Of the full expression
  Effects effects_;
  uint32_t depth_ = 0;
  bool constant_only_ = false;
};

template <typename Predicate>
const Symbol* Writer::find_symbol(Predicate fits) {
  std::vector<const Symbol*> found;
  for (auto symbol = symbols_.rbegin(); symbol != symbols_.rend(); ++symbol) {
    if (symbol->hidden_by == 0 && fits(*symbol)) found.push_back(&*symbol);
  }
  return found.empty() ? nullptr : choose_.among(found);
}

}  // namespace glvet::fuzz

#include "minify/minify.h"

#include <utility>

#include "glsl/expression_printer.h"
#include "minify/restructure.h"

namespace glvet {

using minifier::Declaration;
using minifier::ShortNames;
using minifier::SymbolKind;

void Minifier::link(const ShaderInterface& vertex, const ShaderInterface& fragment, ShaderInterface& interface) {
  link_names_.emplace(vertex, fragment).map_interface(interface);
  for (const auto& [source, name] : link_names_->types()) short_names_.reserve(name, ShortNames::kNeverHidden);
  for (const auto& [source, name] : link_names_->variables()) short_names_.reserve(name, 0);
}

CompactStyle Minifier::survey(Shader& shader, Dialect dialect, const TranslateOptions& options, Namer& names) {
  constexpr uint64_t kWalks = 4;
  Tree& tree = shader.tree;
  tree.work.spend(kWalks * tree.live_node_count());
  CompactStyle style;
  style.is_webgl = ships(options);
  minifier::flatten_blocks(shader);
  if (style.is_webgl) minifier::restore_exits(shader);
  style.variables_by_default.resize(tree.variables.size());
  style.fields_by_default.resize(tree.types.field_count());
  style.results_by_default.resize(tree.functions.size());

  // In shipped code an unused attribute stays, as it may take a location.
  for (const VariableId id : shader.globals) {
    if (tree[id].storage == Storage::Input) tree[id].is_used = style.is_webgl;
  }
  minifier::group_interface(shader, dialect.is_es && !census_.of_variants());
  declarations_ = census_.count(shader);
  if (dialect.is_es) plan_precisions(shader, dialect, options, style);
  for (const Declaration& declaration : declarations_) {
    if (census_.symbols[declaration.symbol].is_shared) name_shared(shader, declaration, style.is_webgl, names);
  }
  options.observer.after("compact", shader);
  return style;
}

void Minifier::plan_precisions(Shader& shader, Dialect dialect, const TranslateOptions& options, CompactStyle& style) {
  const Precision highest = highest_safe_precision(shader, dialect);
  minifier::Defaults given = shader.default_precisions;
  if (!style.is_webgl) {
    // These are what the printer states in its plain style.
    given = {};
    given[kFloat.index] = given[kInt.index] = highest;
    if (BuiltinCalls::emulates_any(options.switches)) {
      precisions_.rely_on(kFloat);
      precisions_.rely_on(kInt);
    }
  }
  precisions_.plan(shader, declarations_, census_, given, highest, style);
}

// A browser gets the author's name, a linked pair a short one, and a lone stage the namer's own.
void Minifier::name_shared(const Shader& shader, const Declaration& declaration, bool is_webgl, Namer& names) {
  const Tree& tree = shader.tree;
  minifier::Symbol& symbol = census_.symbols[declaration.symbol];
  std::string_view name;
  if (symbol.kind == SymbolKind::Struct) {
    const StructId id{declaration.handle};
    name = is_webgl ? tree[tree[id].name] : link_names_ ? link_names_->type(tree[tree[id].name]) : "";
    if (name.empty()) return;
    names.spell_as(id, name);
    short_names_.reserve(name, ShortNames::kNeverHidden);
  } else if (symbol.kind == SymbolKind::Field) {
    const FieldId id{declaration.handle};
    const Struct& owner = tree[declaration.owner];
    if (!is_webgl && !link_names_) return;
    name = is_webgl         ? tree[tree[id].name]
           : owner.is_block ? link_names_->variable(tree[tree[id].name])
                            : link_names_->field(id.index - owner.first_field.index);
    if (name.empty()) return;
    names.spell_as(id, name);
    // A block with no instance name puts its members among the globals.
    short_names_.reserve(name, owner.is_block ? ShortNames::kNeverHidden : 0);
  } else {
    const VariableId id{declaration.handle};
    const Variable& variable = tree[id];
    name = is_webgl ? tree[variable.name] : link_names_ ? link_names_->variable(tree[variable.name]) : "";
    if (!name.empty()) {
      names.spell_as(id, name);
      short_names_.reserve(name, declaration.symbol);
    } else if (link_names_ && variable.is_builtin() && variable.storage == Storage::Output &&
               shader.stage == Stage::Fragment) {
      // The stand-in for a colour output is this stage's alone, and the interface takes its name from the namer.
      symbol.is_shared = false;
    }
  }
}

void Minifier::name(Namer& names) {
  if (!std::exchange(has_ranks_, true)) short_names_.assign(census_);
  for (const Declaration& declaration : declarations_) {
    const minifier::Symbol& symbol = census_.symbols[declaration.symbol];
    if (symbol.is_shared) continue;
    const std::string_view text = short_names_[symbol.rank];
    switch (symbol.kind) {
      case SymbolKind::Struct: names.spell_as(StructId{declaration.handle}, text); break;
      case SymbolKind::Field: names.spell_as(FieldId{declaration.handle}, text); break;
      case SymbolKind::Function: names.spell_as(FunctionId{declaration.handle}, text); break;
      default: names.spell_as(VariableId{declaration.handle}, text); break;
    }
  }
}

}  // namespace glvet

#include "minify/precisions.h"

#include "typing.h"
#include "walk.h"

namespace glvet::minifier {
namespace {

// The length of each precision qualifier, with the space after it.
constexpr std::array<size_t, 4> kQualifierLengths = {0, 5, 8, 6};
// How many declarations of a type have each precision.
using Tally = std::array<size_t, kQualifierLengths.size()>;

// A declaration that takes a precision.
struct Qualified {
  Symbol* symbol;
  uint32_t handle;
  TypeId governing;  // the type whose default it could use
  Precision* precision;
};

TypeId governing_type(const Tree& tree, TypeId type) {
  const TypeId element = tree.types.without_array(type);
  if (tree[element].is_sampler()) return element;
  return tree[element].base == Base::Float ? kFloat : kInt;
}

Precision predeclared(TypeId type, Stage stage) {
  if (type == kFloat) return stage == Stage::Vertex ? Precision::High : Precision::None;
  if (type == kInt) return stage == Stage::Vertex ? Precision::High : Precision::Medium;
  const bool is_lowp =
      type == sampler_type(SamplerShape::Flat, Base::Float) || type == sampler_type(SamplerShape::Cube, Base::Float);
  return is_lowp ? Precision::Low : Precision::None;
}

// The default that saves the most characters. `best` is the one that needs no statement.
Precision cheapest(const Tally& tally, TypeId type, Precision best) {
  size_t most_saved = tally[static_cast<size_t>(best)] * kQualifierLengths[static_cast<size_t>(best)];
  for (size_t index = 1; index < tally.size(); ++index) {
    const size_t cost = std::string_view("precision ;").size() + kQualifierLengths[index] + type_keyword(type).size();
    const size_t spent = tally[index] * kQualifierLengths[index];
    if (spent <= most_saved + cost) continue;
    most_saved = spent - cost;
    best = static_cast<Precision>(index);
  }
  return best;
}

std::vector<Qualified> list_qualified(Tree& tree, std::span<const Declaration> declarations, Census& census) {
  std::vector<Qualified> listed;
  for (const Declaration& declaration : declarations) {
    Symbol& symbol = census.symbols[declaration.symbol];
    const auto add = [&](TypeId type, Precision& precision) {
      if (!takes_precision(tree.types, type)) return;
      listed.push_back({&symbol, declaration.handle, governing_type(tree, type), &precision});
    };
    if (symbol.kind == SymbolKind::Field) {
      Field& field = tree.types[FieldId{declaration.handle}];
      add(field.type, field.precision);
    } else if (symbol.kind == SymbolKind::Function) {
      Function& function = tree[FunctionId{declaration.handle}];
      add(function.result, function.precision);
    } else if (symbol.kind != SymbolKind::Struct) {
      Variable& variable = tree[VariableId{declaration.handle}];
      add(variable.type, variable.precision);
    }
  }
  return listed;
}

// Whether the printer is likely to join the two, so that they share one qualifier.
bool shares_qualifier(const Tree& tree, const Qualified& first, const Qualified& second) {
  if (first.symbol->kind != SymbolKind::Global || second.symbol->kind != SymbolKind::Global) return false;
  const Variable& a = tree[VariableId{first.handle}];
  const Variable& b = tree[VariableId{second.handle}];
  return a.storage == b.storage && a.type == b.type && a.precision == b.precision && b.location < 0;
}

// Whether it computes a number from booleans and literals alone, as `float(flag)` does.
bool lacks_precision(const Tree& tree, const Expr& expr) {
  if (expr.precision != Precision::None || expr.value || !tree[expr.type].is_numeric()) return false;
  if (expr.kind == ExprKind::Variable || expr.kind == ExprKind::Call || expr.kind == ExprKind::Field) return false;
  for (const ExprId operand : tree.chain(expr.first)) {
    const bool is_source = expr.kind != ExprKind::Index || operand == expr.first;
    const Type& type = tree.type_of(operand);
    // Such an operand is itself either one that lacks a precision, or a temporary, which is given one.
    if (is_source && !tree[operand].value && type.base == tree[expr.type].base) return false;
  }
  return true;
}

}  // namespace

void PrecisionPlanner::find_reliance(const Shader& shader) {
  const Tree& tree = shader.tree;
  const auto look = [&](ExprId id) {
    if (lacks_precision(tree, tree[id])) rely_on(governing_type(tree, tree[id].type));
  };
  for (const VariableId id : shader.globals) {
    if (tree[id].is_used && tree[id].initializer) for_each_expr(tree, tree[id].initializer, look);
  }
  for (const FunctionId id : shader.functions) for_each_expr(tree, tree[id].body, look);
}

void PrecisionPlanner::plan(Shader& shader, std::span<const Declaration> declarations, Census& census,
                            const Defaults& given, Precision fallback, CompactStyle& style) {
  find_reliance(shader);
  Defaults defaults = given;
  for (TypeId type = kInt; is_keyword_type(type); ++type.index) {
    if (given[type.index] == Precision::None) defaults[type.index] = predeclared(type, shader.stage);
  }

  const std::vector<Qualified> listed = list_qualified(shader.tree, declarations, census);
  std::array<Tally, kKeywordTypeCount> tallies{};
  for (const Qualified& item : listed) {
    const Precision stated = given[item.governing.index];
    if (*item.precision == Precision::None) *item.precision = stated != Precision::None ? stated : fallback;
    if (&item != listed.data() && shares_qualifier(shader.tree, (&item)[-1], item)) continue;
    ++tallies[item.governing.index][static_cast<size_t>(*item.precision)];
  }

  for (TypeId type = kInt; is_keyword_type(type); ++type.index) {
    const Tally& tally = tallies[type.index];
    Precision& chosen = defaults[type.index];
    if (census.of_variants() && tally[static_cast<size_t>(chosen)] > 0) rely_on(type);
    const Precision unstated = predeclared(type, shader.stage);
    if (!is_needed_[type.index]) chosen = census.of_variants() ? unstated : cheapest(tally, type, unstated);
    if (chosen != unstated) style.statements[type.index] = chosen;
  }

  for (const Qualified& item : listed) {
    item.symbol->states_precision |= *item.precision != defaults[item.governing.index];
    std::vector<bool>& by_default = item.symbol->kind == SymbolKind::Field      ? style.fields_by_default
                                    : item.symbol->kind == SymbolKind::Function ? style.results_by_default
                                                                                : style.variables_by_default;
    by_default[item.handle] = !item.symbol->states_precision;
  }
}

}  // namespace glvet::minifier

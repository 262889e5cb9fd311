#include "minify/census.h"

#include <ranges>
#include <utility>

#include "walk.h"

namespace glvet::minifier {

class Census::Counter {
 public:
  Counter(Census& census, Shader& shader) : census_(census), shader_(shader), tree_(shader.tree) {}

  std::vector<Declaration> count() {
    choose_globals();
    // The interface goes first, so that a struct is shared if any of its users is.
    for (const bool is_interface : {true, false}) {
      for (const VariableId id : shader_.globals) {
        if (tree_[id].is_used && tree_[id].is_interface() == is_interface) count_global(id);
      }
    }
    for (const FunctionId id : shader_.functions) count_function(id);
    return std::move(declarations_);
  }

 private:
  // An unused uniform or varying input goes. An unused attribute stays, since it may take a location.
  bool is_always_declared(const Variable& variable) const {
    if (variable.is_builtin() || variable.storage == Storage::Output) return true;
    if (variable.storage == Storage::Input && shader_.stage == Stage::Vertex && variable.is_used) return true;
    if (!variable.is_interface()) return false;
    if (tree_.types.struct_of(tree_.types.without_array(variable.type)).is_block) return true;
    // What another variant declares is cheaper to keep than to put under a condition.
    return census_.of_variants_ && is_keyword_type(tree_.types.without_array(variable.type)) &&
           census_.known_.contains({SymbolKind::Global, true, 0, std::string(tree_[variable.name])});
  }

  void choose_globals() {
    for (const VariableId id : shader_.globals) tree_[id].is_used = is_always_declared(tree_[id]);
    const auto mark = [&](ExprId id) {
      if (tree_[id].kind == ExprKind::Variable) tree_[tree_[id].variable()].is_used = true;
    };
    for (const FunctionId id : shader_.functions) for_each_expr(tree_, tree_[id].body, mark);
    // An initialiser mentions only earlier globals.
    for (const VariableId id : std::views::reverse(shader_.globals)) {
      if (tree_[id].is_used && tree_[id].initializer) for_each_expr(tree_, tree_[id].initializer, mark);
    }
  }

  uint32_t declare(SymbolKind kind, bool is_shared, uint32_t owner, NameId name, uint32_t handle) {
    const uint32_t symbol = census_.take_symbol(kind, is_shared, owner, tree_[name]);
    ++census_.symbols[symbol].mentions;
    declarations_.push_back({symbol, handle});
    return symbol;
  }

  void count_global(VariableId id) {
    const Variable& variable = tree_[id];
    count_type(variable.type, variable.is_interface());
    if (variable.initializer) for_each_expr(tree_, variable.initializer, [&](ExprId part) { count_mention(part); });
    variables_[id.index] = declare(SymbolKind::Global, variable.is_interface(), 0, variable.name, id.index);
  }

  // The checker bounds the nesting of structs, and so this recursion.
  void count_type(TypeId type, bool is_shared) {
    const StructId id = tree_[tree_.types.without_array(type)].structure;
    if (!id || tree_[id].is_builtin) return;
    uint32_t& symbol = structs_[id.index];
    if (symbol != 0) {
      ++census_.symbols[symbol].mentions;
      return;
    }
    symbol = declare(SymbolKind::Struct, is_shared, 0, tree_[id].name, id.index);
    for (uint32_t position = 0; position < tree_[id].field_count; ++position) {
      const FieldId field = tree_[id].field(position);
      declare(SymbolKind::Field, is_shared, symbol, tree_[field].name, field.index);
      declarations_.back().owner = id;
      count_type(tree_[field].type, is_shared);
    }
  }

  void count_function(FunctionId id) {
    const Function& function = tree_[id];
    count_type(function.result, false);
    function_ = functions_[id.index] = declare(SymbolKind::Function, false, 0, function.name, id.index);
    for (const VariableId parameter : tree_.parameters(id)) count_local(parameter);
    for_each_stmt(tree_, function.body, [&](StmtId stmt) {
      if (tree_[stmt].kind == StmtKind::Declare) count_local(tree_[stmt].variable());
    });
    for_each_expr(tree_, function.body, [&](ExprId part) { count_mention(part); });
  }

  void count_local(VariableId id) {
    count_type(tree_[id].type, false);
    variables_[id.index] = declare(SymbolKind::Local, false, function_, tree_[id].name, id.index);
  }

  void count_mention(ExprId id) {
    const Expr& expr = tree_[id];
    if (expr.kind == ExprKind::Construct) count_type(expr.type, false);
    if (expr.kind != ExprKind::Variable && expr.kind != ExprKind::Call) return;
    const uint32_t symbol = (expr.kind == ExprKind::Call ? functions_ : variables_)[expr.payload];
    ++census_.symbols[symbol].mentions;
    if (symbol == 0 || census_.symbols[symbol].kind == SymbolKind::Local) return;
    if (symbol >= last_users_.size()) last_users_.resize(census_.symbols.size());
    if (std::exchange(last_users_[symbol], function_) != function_)
      census_.symbols[function_].globals.push_back(symbol);
  }

  Census& census_;
  Shader& shader_;
  Tree& tree_;
  std::vector<Declaration> declarations_;
  // The symbols, by handle.
  std::vector<uint32_t> variables_ = std::vector<uint32_t>(tree_.variables.size());
  std::vector<uint32_t> functions_ = std::vector<uint32_t>(tree_.functions.size());
  std::vector<uint32_t> structs_ = std::vector<uint32_t>(tree_.types.struct_count());
  std::vector<uint32_t> last_users_;  // by symbol: the last function that mentioned it
  uint32_t function_ = 0;
};

std::vector<Declaration> Census::count(Shader& shader) {
  ++trees_;
  return Counter(*this, shader).count();
}

uint32_t Census::take_symbol(SymbolKind kind, bool is_shared, uint32_t owner, std::string_view name) {
  const auto fresh = static_cast<uint32_t>(symbols.size());
  if (of_variants_) {
    Namesakes& namesakes = known_[{kind, is_shared, owner, std::string(name)}];
    if (std::exchange(namesakes.tree, trees_) != trees_) namesakes.taken = 0;
    if (namesakes.taken++ < namesakes.symbols.size()) return namesakes.symbols[namesakes.taken - 1];
    namesakes.symbols.push_back(fresh);
  }
  Symbol& symbol = symbols.emplace_back();
  symbol.kind = kind;
  symbol.is_shared = is_shared;
  if (owner != 0) symbols[owner].members.push_back(fresh);
  return fresh;
}

}  // namespace glvet::minifier

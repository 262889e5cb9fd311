#include <array>
#include <vector>

#include "typing.h"
#include "verify_faults.h"
#include "verify_tree.h"

namespace glvet {
namespace {

// Which kinds have which parts, in the order of StmtKind. Each letter is r(equired), o(ptional) or - (absent).
struct StmtShape {
  char expr, step, body, other;
};
constexpr std::array<StmtShape, static_cast<size_t>(StmtKind::Discard) + 1> kStmtShapes{{
    {'-', '-', 'o', '-'},  // Block
    {'r', '-', '-', '-'},  // Expression
    {'o', '-', '-', '-'},  // Declare
    {'r', '-', 'r', 'o'},  // If
    {'o', 'o', 'r', 'o'},  // For
    {'r', '-', 'r', '-'},  // While
    {'r', '-', 'r', '-'},  // DoWhile
    {'r', '-', 'r', '-'},  // Switch
    {'o', '-', '-', '-'},  // Case
    {'-', '-', '-', '-'},  // Break
    {'-', '-', '-', '-'},  // Continue
    {'o', '-', '-', '-'},  // Return
    {'-', '-', '-', '-'},  // Discard
}};

template <typename Node>
bool fits(char rule, Id<Node> part) {
  return rule == 'o' || (rule == 'r') == static_cast<bool>(part);
}

// What encloses a statement.
struct Context {
  bool in_loop = false;
  bool in_switch = false;
  TypeId label_type{};  // only directly in a switch's body
};

class TreeVerifier {
 public:
  explicit TreeVerifier(const Shader& shader) : shader_(shader), tree_(shader.tree) {}

  std::string run() {
    for (const VariableId id : shader_.globals) global(id);
    for (const FunctionId id : shader_.functions) function(id);
    faults_.enter({});
    const bool has_main = !shader_.functions.empty() && tree_[tree_[shader_.functions.back()].name] == "main";
    faults_.expect(has_main, "the last function is not main");
    return faults_.text();
  }

 private:
  enum class Scope : uint8_t { Ahead, Inside, Past };

  void global(VariableId id) {
    const Variable& variable = tree_[id];
    faults_.expect(variable.is_global, "a global is not marked as one", variable.name);
    declare(id, variable.initializer);
  }

  void function(FunctionId id) {
    function_ = &tree_[id];
    faults_.enter(id);
    const size_t outer = scope_.size();
    for (const VariableId parameter : tree_.parameters(id)) declare(parameter, {});
    faults_.expect(has_precision(function_->name, function_->result, function_->precision),
                   "the result's precision is wrong");
    block(function_->body, {});
    leave_scope(outer);
    faults_.expect(!is_defined_[id.index], "the function is listed twice");
    is_defined_[id.index] = true;
  }

  // What a pass made may leave its precision to the printer.
  bool has_precision(NameId name, TypeId type, Precision precision) const {
    return takes_precision(tree_.types, type) ? precision != Precision::None || !name : precision == Precision::None;
  }

  void declare(VariableId id, ExprId initializer) {
    const Variable& variable = tree_[id];
    if (initializer) expression(initializer);
    faults_.expect(!initializer || tree_[initializer].type == variable.type, "an initialiser's type is wrong",
                   variable.name);
    faults_.expect(variable.storage != Storage::Const || tree_[initializer].is_constant,
                   "a constant has no constant initialiser", variable.name);
    const Type& type = tree_[variable.type];
    faults_.expect(type.components > 0, "a variable has no size", variable.name);
    faults_.expect(has_precision(variable.name, variable.type, variable.precision), "a variable's precision is wrong",
                   variable.name);
    faults_.expect(scopes_[id.index] == Scope::Ahead, "a variable is declared twice", variable.name);
    scopes_[id.index] = Scope::Inside;
    scope_.push_back(id);
  }

  void leave_scope(size_t outer) {
    for (; scope_.size() > outer; scope_.pop_back()) scopes_[scope_.back().index] = Scope::Past;
  }

  void needs(Feature feature) {
    faults_.expect(function_ == nullptr || function_->features.has(feature), "a feature is not noted");
  }

  void block(StmtId id, Context context) {
    const bool is_block = id && tree_[id].kind == StmtKind::Block && !tree_[id].next;
    if (faults_.expect(is_block, "a body is not one block") && first_visit(seen_stmts_, id)) contents(id, context);
  }

  void contents(StmtId block, Context context) {
    const size_t outer = scope_.size();
    for (const StmtId id : tree_.statements(block)) {
      if (!statement(id, context)) break;
    }
    leave_scope(outer);
  }

  template <typename Node>
  bool first_visit(std::vector<bool>& seen, Id<Node> id) {
    if (!faults_.expect(!seen[id.index], "a node has two parents")) return false;
    seen[id.index] = true;
    return true;
  }

  // Checks a statement. False if its links to other nodes can't be trusted.
  bool statement(StmtId id, Context context) {
    const Stmt& stmt = tree_[id];
    if (!first_visit(seen_stmts_, id)) return false;
    if (!faults_.expect(stmt.kind <= StmtKind::Discard, "a statement is still syntax")) return false;
    const StmtShape shape = kStmtShapes[static_cast<size_t>(stmt.kind)];
    const bool has_shape = fits(shape.expr, stmt.expr) && fits(shape.step, stmt.step) && fits(shape.body, stmt.body) &&
                           fits(shape.other, stmt.other);
    if (!faults_.expect(has_shape, "a statement has the wrong parts")) return false;

    const Context inner{context.in_loop, context.in_switch};
    if (stmt.is_loop()) {
      loop(stmt);
    } else if (stmt.kind == StmtKind::Declare) {
      faults_.expect(!tree_[stmt.variable()].is_global, "a local is marked as global", tree_[stmt.variable()].name);
      if (!stmt.expr) needs(Feature::UnsetLocal);
      declare(stmt.variable(), stmt.expr);
    } else if (stmt.kind == StmtKind::Block) {
      contents(id, inner);
    } else {
      if (stmt.expr) expression(stmt.expr);
      branch(stmt, context);
    }
    return true;
  }

  void loop(const Stmt& stmt) {
    needs(Feature::Loop);
    const size_t outer = scope_.size();
    const Stmt& start = tree_[stmt.other];
    const bool is_simple = (start.kind == StmtKind::Declare || start.kind == StmtKind::Expression) && !start.next;
    if (stmt.other && faults_.expect(is_simple, "a loop starts with the wrong statement")) statement(stmt.other, {});
    if (stmt.expr) expression(stmt.expr);
    if (stmt.step) expression(stmt.step);
    faults_.expect(!stmt.expr || tree_[stmt.expr].type == kBool, "a test is not a bool");
    block(stmt.body, {.in_loop = true});
    leave_scope(outer);
  }

  void branch(const Stmt& stmt, Context context) {
    const Expr& value = tree_[stmt.expr];
    switch (stmt.kind) {
      case StmtKind::If:
        faults_.expect(value.type == kBool, "a test is not a bool");
        block(stmt.body, {context.in_loop, context.in_switch});
        if (stmt.other) block(stmt.other, {context.in_loop, context.in_switch});
        break;
      case StmtKind::Switch:
        needs(Feature::Switch);
        faults_.expect(value.type == kInt || value.type == kUint, "a switch is not on an integer");
        block(stmt.body, {context.in_loop, true, value.type});
        break;
      case StmtKind::Case:
        faults_.expect(context.label_type && (!stmt.expr || (value.value && value.type == context.label_type)),
                       "a label is misplaced or is no constant of its switch's type");
        break;
      case StmtKind::Break: faults_.expect(context.in_loop || context.in_switch, "a break is misplaced"); break;
      case StmtKind::Continue: faults_.expect(context.in_loop, "a continue is misplaced"); break;
      case StmtKind::Return:
        faults_.expect((stmt.expr ? value.type : kVoid) == function_->result, "a return has the wrong type");
        break;
      case StmtKind::Discard:
        needs(Feature::Discard);
        faults_.expect(shader_.stage == Stage::Fragment, "a vertex shader discards");
        break;
      default: break;
    }
  }

  void expression(ExprId root) {
    faults_.expect(!tree_[root].next, "a whole expression has a sibling");
    node(root);
  }

  // Checks an expression. False if its links to other nodes can't be trusted.
  bool node(ExprId id) {
    const Expr& expr = tree_[id];
    if (!first_visit(seen_exprs_, id)) return false;
    if (!faults_.expect(expr.kind <= ExprKind::BuiltinCall, "an expression is still syntax")) return false;
    bool has_effects = has_own_effect(expr);
    for (const ExprId operand : tree_.operands(id)) {
      if (!node(operand)) return false;
      has_effects |= tree_[operand].has_effects;
    }
    faults_.expect(expr.has_effects || !has_effects, "an effect is not noted");
    faults_.expect(!expr.is_constant || !has_effects, "a constant expression has an effect");
    if (faults_.expect(expr.type && expr.type == type_of(id), "an expression has the wrong type or operands")) {
      uses(expr);
    }
    return true;
  }

  // The type that a node's operands give it; none if they are wrong.
  TypeId type_of(ExprId id) const {
    const Expr& expr = tree_[id];
    const uint32_t count = tree_.operands(id).count();
    const TypeId a = tree_[expr.first].type;
    const TypeId b = tree_[tree_.operand(id, 1)].type;
    const auto given = [](bool holds, TypeId type) { return holds ? type : TypeId{}; };
    switch (expr.kind) {
      case ExprKind::Constant: return given(count == 0 && expr.value && tree_[expr.type].is_basic(), expr.type);
      case ExprKind::Variable: return given(count == 0, tree_[expr.variable()].type);
      case ExprKind::Unary:
      case ExprKind::Increment:
        return given(count == 1 && is_increment(expr.op) == (expr.kind == ExprKind::Increment),
                     unary_type(tree_.types, expr.op, a));
      case ExprKind::Binary: return given(count == 2, binary_type(tree_.types, expr.op, a, b));
      case ExprKind::Assign:
        return given(count == 2 && a == (expr.op == Op::None ? b : binary_type(tree_.types, expr.op, a, b)), a);
      case ExprKind::Select: return given(count == 3 && a == kBool && b == tree_[tree_.operand(id, 2)].type, b);
      case ExprKind::Comma: return given(count == 2, b);
      case ExprKind::Index:
        if (!tree_[a].is_array() && tree_[a].rows < 2) return {};
        return given(count == 2 && (b == kInt || b == kUint), tree_.types.indexed(a));
      case ExprKind::Field:
        if (count != 1 || !tree_[a].is_struct() || expr.payload >= tree_.types.struct_of(a).field_count) return {};
        return tree_.types.field_of(a, expr.payload).type;
      case ExprKind::Swizzle: return given(count == 1 && can_swizzle(expr, tree_[a]), expr.type);
      case ExprKind::Construct: return given(can_construct(id, count), expr.type);
      case ExprKind::Call: return given(can_call(expr), tree_[expr.function()].result);
      default: return given(signature_of(expr) == info(expr.builtin()).parameters, info(expr.builtin()).result);
    }
  }

  bool can_swizzle(const Expr& swizzle, const Type& source) const {
    const Type& result = tree_[swizzle.type];
    bool can = source.is_vector() && result.columns == 1 && result.base == source.base;
    for (uint32_t at = 0; at < result.rows; ++at) can &= swizzle.component(at) < source.rows;
    return can;
  }

  bool can_construct(ExprId id, uint32_t count) const {
    const TypeId type = tree_[id].type;
    const Type& whole = tree_[type];
    if (whole.is_basic()) return can_fill(id, count);
    if (count != (whole.is_array() ? whole.length : tree_.types.struct_of(type).field_count)) return false;
    uint32_t at = 0;
    bool can = count > 0;
    for (const ExprId part : tree_.operands(id)) {
      can &= tree_[part].type == (whole.is_array() ? whole.element : tree_.types.field_of(type, at++).type);
    }
    return can;
  }

  bool can_fill(ExprId id, uint32_t count) const {
    const Type& whole = tree_.type_of(id);
    const Type& first = tree_.type_of(tree_[id].first);
    if (count == 1 && (first.is_scalar() || (first.is_matrix() && whole.is_matrix()))) return true;
    uint32_t filled = 0;
    for (const ExprId part : tree_.operands(id)) {
      if (!tree_.type_of(part).is_basic() || filled >= whole.components) return false;
      filled += tree_.type_of(part).components;
    }
    return filled >= whole.components;
  }

  bool can_call(const Expr& call) const {
    ExprId argument = call.first;
    for (const VariableId parameter : tree_.parameters(call.function())) {
      if (tree_[argument].type != tree_[parameter].type) return false;
      argument = tree_[argument].next;
    }
    return !argument;
  }

  Signature signature_of(const Expr& call) const {
    Signature signature;
    for (const ExprId argument : tree_.chain(call.first)) signature.add(tree_[argument].type);
    return signature;
  }

  // What a well-typed node asks of its surroundings.
  void uses(const Expr& expr) {
    if (is_texel_fetch(expr)) needs(Feature::TexelFetch);
    if (is_shift(expr.op)) needs(Feature::Shift);
    if (is_short_circuit(expr.op)) needs(Feature::ShortCircuit);
    if (is_integer_division(tree_, expr)) needs(Feature::IntegerDivision);
    switch (expr.kind) {
      case ExprKind::Variable: {
        const Variable& variable = tree_[expr.variable()];
        faults_.expect(variable.is_builtin() || variable.is_limit() || scopes_[expr.payload] == Scope::Inside,
                       "a variable is out of scope", variable.name);
        break;
      }
      case ExprKind::Index:
        if (tree_[tree_[expr.first].next].kind != ExprKind::Constant) needs(Feature::DynamicIndex);
        break;
      case ExprKind::Increment:
      case ExprKind::Assign: writes(expr.first); break;
      case ExprKind::Call: calls(expr); break;
      default: break;
    }
  }

  void calls(const Expr& call) {
    faults_.expect(is_defined_[call.payload], "a function comes after its caller", tree_[call.function()].name);
    ExprId argument = call.first;
    for (const VariableId parameter : tree_.parameters(call.function())) {
      if (tree_[parameter].is_copied_out()) writes(argument);
      argument = tree_[argument].next;
    }
  }

  void writes(ExprId target) {
    const VariableId root = tree_.root_variable(target);
    const Variable& variable = tree_[root];
    const bool is_writable = root && variable.storage != Storage::Const && !variable.is_read_only &&
                             (!variable.is_interface() || variable.storage == Storage::Output);
    faults_.expect(is_writable, "what is written is no l-value", variable.name);
  }

  const Shader& shader_;
  const Tree& tree_;
  Faults faults_{tree_};
  const Function* function_ = nullptr;
  std::vector<bool> seen_exprs_ = std::vector<bool>(tree_.exprs.size());
  std::vector<bool> seen_stmts_ = std::vector<bool>(tree_.stmts.size());
  std::vector<bool> is_defined_ = std::vector<bool>(tree_.functions.size());
  std::vector<Scope> scopes_ = std::vector<Scope>(tree_.variables.size());
  std::vector<VariableId> scope_;
};

}  // namespace

std::string verify_tree(const Shader& shader) { return TreeVerifier(shader).run(); }

}  // namespace glvet

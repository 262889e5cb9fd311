#include "passes/zero.h"

#include "passes/ranges.h"

namespace glvet {
namespace {

constexpr uint32_t kShortStructFields = 8;
constexpr uint32_t kShortArrayLength = 4;
// Elements and fields in the whole shader. Past this, a loop is the lesser danger to a driver.
constexpr uint32_t kMaxUnrolled = 1U << 15;
constexpr Features kLoopFeatures{Feature::Loop, Feature::DynamicIndex};

}  // namespace

ExprId zero_value(Tree& tree, TypeId type) {
  Builder build(tree);
  const Type& whole = tree[type];
  if (whole.is_basic()) return build.constant(type, Scalar{});
  const uint32_t count = whole.is_array() ? whole.length : tree.types.struct_of(type).field_count;
  ExprList parts{};
  for (uint32_t at = 0; at < count; ++at) {
    tree.append(parts, zero_value(tree, whole.is_array() ? whole.element : tree.types.field_of(type, at).type));
  }
  const ExprId value = build.construct(type, parts);
  tree[value].is_constant = true;
  return value;
}

// An ES 1.00 fragment shader may lack highp, so it is asked for only past the range that mediump promises.
Precision counting_precision(Version version, uint32_t count) {
  const bool fits = has(version, Trait::OptionalHighp) && capacity(version, Base::Float, Precision::Medium).has(count);
  return fits ? Precision::Medium : Precision::High;
}

bool ends_in_return(const Tree& tree, StmtId block) {
  StmtId last{};
  for (const StmtId id : tree.statements(block)) last = id;
  if (!last) return false;
  const Stmt& stmt = tree[last];
  if (stmt.kind == StmtKind::If) return ends_in_return(tree, stmt.other) && ends_in_return(tree, stmt.body);
  return stmt.kind == StmtKind::Return || (stmt.kind == StmtKind::Block && ends_in_return(tree, last));
}

bool Zeroer::has_short_value(TypeId type) const {
  const Struct& structure = tree_.types.struct_of(type);
  return !tree_[type].has_array && structure.nesting <= 1 && structure.field_count <= kShortStructFields;
}

void Zeroer::zero(VariableId variable, Function& function, StmtList& code) {
  Variable& declared = tree_[variable];
  declared.is_used = declared.is_written = true;
  const Type& type = tree_[declared.type];
  if (type.has_array) function.features.add(kLoopFeatures);
  // An output's struct may have to stay nameless, to link.
  if (declared.is_interface() && type.is_struct() && may_unroll(tree_[type.structure].field_count)) {
    zero_fields(build_.variable(variable), code);
  } else {
    zero(build_.variable(variable), code);
  }
}

void Zeroer::add_helpers() {
  shader_.functions.insert(shader_.functions.begin(), helpers_.begin(), helpers_.end());
  helpers_.clear();
}

void Zeroer::zero(ExprId place, StmtList& code) {
  const TypeId type = tree_[place].type;
  if (tree_[type].is_array()) {
    zero_array(place, code);
  } else if (has_short_value(type)) {
    tree_.append(code, build_.statement(build_.assign(place, zero_value(tree_, type))));
  } else {
    tree_.append(code, build_.statement(build_.call(helper_for(type), {place})));
  }
}

void Zeroer::zero_fields(ExprId structure, StmtList& code) {
  const uint32_t count = tree_.types.struct_of(tree_[structure].type).field_count;
  for (uint32_t at = 0; at < count; ++at) zero(build_.field(build_.clone(structure), at), code);
}

void Zeroer::zero_array(ExprId array, StmtList& code) {
  const uint32_t length = usable_indices(shader_, array);
  if (unrolls(array, length)) {
    for (uint32_t at = 0; at < length; ++at) {
      zero(build_.index(build_.clone(array), build_.constant(static_cast<int32_t>(at))), code);
    }
    return;
  }
  const VariableId counter = build_.temporary(kInt, counting_precision(shader_.version, length));
  tree_[counter].is_loop_index = shader_.has(Trait::AppendixA);
  StmtList body{};
  zero(build_.index(array, build_.variable(counter)), body);
  const ExprId test = build_.binary(Op::Less, build_.variable(counter), build_.constant(static_cast<int32_t>(length)));
  tree_.append(code, tree_.add(Stmt{.kind = StmtKind::For,
                                    .expr = test,
                                    .step = build_.unary(Op::PreIncrement, build_.variable(counter)),
                                    .body = build_.block(body),
                                    .other = build_.declare(counter, build_.constant(0))}));
}

bool Zeroer::unrolls(ExprId array, uint32_t length) {
  // Some outputs take only constant indices, and the device's limits keep all of those short.
  const Variable& root = tree_[tree_.root_variable(array)];
  if (root.storage == Storage::Output && (root.is_builtin() || shader_.stage == Stage::Fragment)) return true;
  return (without_loops_ || length <= kShortArrayLength) && may_unroll(length);
}

bool Zeroer::may_unroll(uint32_t parts) {
  if (parts > kMaxUnrolled - unrolled_) return false;
  unrolled_ += parts;
  return true;
}

FunctionId Zeroer::helper_for(TypeId structure) {
  helper_of_struct_.resize(tree_.types.struct_count());
  FunctionId& helper = helper_of_struct_[tree_[structure].structure.index];
  if (helper) return helper;

  const VariableId parameter = build_.temporary(structure, Precision::None, Storage::OutParam);
  StmtList code{};
  zero_fields(build_.variable(parameter), code);
  helper = build_.function(kVoid, Precision::None, {&parameter, 1}, build_.block(code));
  if (tree_[structure].has_array) tree_[helper].features = kLoopFeatures;
  helpers_.push_back(helper);
  return helper;
}

}  // namespace glvet

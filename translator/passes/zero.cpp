#include "passes/zero.h"

namespace glvet {
namespace {

constexpr uint32_t kShortValueComponents = 32;
constexpr uint32_t kShortArrayLength = 4;
// Elements in the whole shader. Past this, a loop is the lesser danger to a driver.
constexpr uint32_t kMaxUnrolled = 1U << 15;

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
  return version == Version::Es100 && count < 1024 ? Precision::Medium : Precision::High;
}

bool Zeroer::has_short_value(TypeId type) const {
  return !tree_[type].has_array && tree_[type].components <= kShortValueComponents;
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

void Zeroer::add_helpers() {
  shader_.functions.insert(shader_.functions.begin(), helpers_.begin(), helpers_.end());
  helpers_.clear();
}

void Zeroer::zero_array(ExprId array, StmtList& code) {
  const uint32_t length = tree_.type_of(array).length;
  if (unrolls(array)) {
    for (uint32_t at = 0; at < length; ++at) {
      zero(build_.index(build_.clone(array), build_.constant(static_cast<int32_t>(at))), code);
    }
    return;
  }
  const VariableId counter = build_.temporary(kInt, counting_precision(shader_.version, length));
  tree_[counter].is_loop_index = shader_.version == Version::Es100;
  StmtList body{};
  zero(build_.index(array, build_.variable(counter)), body);
  const ExprId test = build_.binary(Op::Less, build_.variable(counter), build_.constant(static_cast<int32_t>(length)));
  tree_.append(code, tree_.add(Stmt{.kind = StmtKind::For,
                                    .expr = test,
                                    .step = build_.unary(Op::PreIncrement, build_.variable(counter)),
                                    .body = build_.block(body),
                                    .other = build_.declare(counter, build_.constant(0))}));
}

bool Zeroer::unrolls(ExprId array) {
  const uint32_t length = tree_.type_of(array).length;
  if (length <= kShortArrayLength) return true;
  // Some outputs take only constant indices, and the device's limits keep all of those short.
  const Variable& root = tree_[tree_.root_variable(array)];
  const bool needs_constants =
      root.storage == Storage::Output && (root.is_builtin() || shader_.stage == Stage::Fragment);
  if (!(needs_constants || without_loops_) || length > kMaxUnrolled - unrolled_) return false;
  unrolled_ += length;
  return true;
}

FunctionId Zeroer::helper_for(TypeId structure) {
  helper_of_struct_.resize(tree_.types.struct_count());
  FunctionId& helper = helper_of_struct_[tree_[structure].structure.index];
  if (helper) return helper;

  const VariableId parameter = build_.temporary(structure, Precision::None, Storage::OutParam);
  StmtList code{};
  for (uint32_t at = 0; at < tree_.types.struct_of(structure).field_count; ++at) {
    zero(build_.field(build_.variable(parameter), at), code);
  }
  helper = build_.function(kVoid, Precision::None, {&parameter, 1}, build_.block(code));
  if (tree_[structure].has_array) tree_[helper].features = {Feature::Loop, Feature::DynamicIndex};
  helpers_.push_back(helper);
  return helper;
}

}  // namespace glvet

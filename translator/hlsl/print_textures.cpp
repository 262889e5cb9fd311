#include "hlsl/printer.h"
#include "hlsl/spelling.h"

namespace glvet::hlsl {
namespace {

constexpr int32_t kMinOffset = -8;
constexpr int32_t kMaxOffset = 7;

bool has_constant_indices(const Tree& tree, ExprId id) {
  for (; tree[id].first; id = tree[id].first) {
    if (tree[id].kind == ExprKind::Index && tree[tree.operand(id, 1)].kind != ExprKind::Constant) return false;
  }
  return true;
}

}  // namespace

void Printer::lookup(const Expr& expr) {
  const BuiltinOverload& overload = info(expr.builtin());
  const Lookup form = describe_lookup(expr);
  const uint32_t number = lookup_helper(form);
  out() << "_h" << tree_[overload.name] << '_' << number;
  if (is_uniform_place(expr.first) && has_constant_indices(tree_, expr.first)) {
    out() << '(';
    texture_and_sampler(locate(expr.first).texture);
  } else {
    if (helper(HelperKind::AnyLookup, form.key()).is_new) any_lookups_.push_back(form);
    out() << "any(";
    expression(expr.first);
  }
  uint32_t at = 1;
  for (const ExprId argument : tree_.chain(tree_[expr.first].next)) {
    if (at++ == overload.role_position && overload.role == ParameterRole::Offset) continue;
    out() << ", ";
    expression(argument);
  }
  out() << ')';
}

// Reports what Direct3D can't do as asked.
Lookup Printer::describe_lookup(const Expr& expr) {
  const BuiltinOverload& overload = info(expr.builtin());
  const LevelSource source = level_source(overload);
  Lookup form{.overload = expr.builtin()};
  form.level_zero = source <= LevelSource::Biased && (zero_gradients_ || shader_.stage == Stage::Vertex);
  if (form.level_zero && zero_gradients_) diagnostics_.report(Diag::HlslDivergentGradient, expr.where);

  std::array<ExprId, 5> operands{};
  uint32_t count = 0;
  for (const ExprId operand : tree_.chain(expr.first)) operands[count++] = operand;
  if (overload.role == ParameterRole::Offset) {
    uint32_t axis = 0;
    for (const Scalar component : tree_.value_of(operands[overload.role_position])) {
      form.offset[axis++] = component.as_int();
      if (component.as_int() >= kMinOffset && component.as_int() <= kMaxOffset) continue;
      diagnostics_.report(Diag::HlslTexelOffset, expr.where, {int64_t{kMinOffset}, int64_t{kMaxOffset}});
      return {.overload = expr.builtin()};
    }
  }
  if (tree_.type_of(expr.first).shadow && source != LevelSource::Implicit && expr.type == kFloat) {
    const ExprId level = operands[source == LevelSource::Biased ? count - 1 : 2];
    const bool is_zero = tree_[level].type == kFloat && tree_[level].value && tree_.scalar_of(level).bits == 0;
    if (!is_zero) diagnostics_.report(Diag::HlslShadowLevel, expr.where);
  }
  return form;
}

uint32_t Printer::lookup_helper(const Lookup& form) {
  const Helper found = helper(HelperKind::Lookup, form.key());
  if (!found.is_new) return found.number;
  if (samples_integers(info(form.overload)) && helper(HelperKind::IntegerSampling, 0).is_new) {
    memory_.helpers << integer_sampling_functions();
  }
  define_lookup(memory_.helpers, form, found.number);
  return found.number;
}

void Printer::texture_and_sampler(uint32_t slot) {
  if (slot >= bindings_.textures.size()) return;  // it was refused
  out() << "_t" << slot << ", ";
  if (bindings_.textures[slot].sampler_slot >= 0) {
    out() << "_p" << slot;
  } else {
    const Address state = resources_.state_of(slot);
    print_constant_read(out(), vector_type(Base::Float, 4), state.slot, state.offset);
  }
}

// Shader Model 5 can't index textures, so these try each one of the right kind. Once a compiler has inlined the calls,
// one choice is left, unless the index is a loop's.
void Printer::define_any_lookups() {
  for (const Lookup& form : any_lookups_) {
    const BuiltinOverload& overload = info(form.overload);
    const std::string_view result = basic_type_name(overload.result);
    const uint32_t number = lookup_helper(form);
    out() << result << " _h" << tree_[overload.name] << '_' << number << "any(int n";
    print_lookup_parameters(out(), overload, true);
    out() << ") {\n  " << result << " v = (" << result << ")0;\n";
    for (const TextureBinding& texture : bindings_.textures) {
      if (texture.type != overload.parameters[0] || out().overflowed()) continue;
      out() << "  if (n == " << texture.slot << ") v = _h" << tree_[overload.name] << '_' << number << '(';
      texture_and_sampler(texture.slot);
      print_lookup_parameters(out(), overload, false);
      out() << ");\n";
    }
    out() << "  return v;\n}\n";
  }
}

}  // namespace glvet::hlsl

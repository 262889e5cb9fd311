#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "glsl/compact_style.h"
#include "glsl/constant_precision.h"
#include "minify/restructure.h"
#include "walk.h"

namespace glvet::minifier {
namespace {

// A constant's declaration costs about this much, beside its value.
constexpr size_t kDeclarationLength = 32;

// About as many characters as the printer gives a float constant.
size_t printed_length(const Tree& tree, ExprId constant) {
  const std::span<const Scalar> value = tree.value_of(constant);
  const bool is_splat = std::ranges::all_of(value, [&](Scalar part) { return part.bits == value[0].bits; });
  size_t length = value.size() > 1 ? type_keyword(tree[constant].type).size() + 1 : 0;
  for (const Scalar part : is_splat ? value.first(1) : value) {
    if (std::isfinite(part.as_float())) length += short_float(part.as_float(), true).size();
    if (value.size() > 1) ++length;
  }
  return length;
}

}  // namespace

void share_constants(Shader& shader, Precision least) {
  Tree& tree = shader.tree;
  // The copies of a constant share its value's handle.
  std::map<std::tuple<uint32_t, uint32_t, Precision>, std::vector<ExprId>> copies;
  for (const FunctionId function : shader.functions) {
    for_each_expr(tree, tree[function].body, [&](ExprId id) {
      const Expr& expr = tree[id];
      if (expr.kind != ExprKind::Constant || expr.precision < least || tree[expr.type].base != Base::Float) return;
      copies[{expr.value.index, expr.type.index, expr.precision}].push_back(id);
    });
  }
  for (const auto& [key, places] : copies) {
    if (places.size() == 1) continue;
    const size_t length = printed_length(tree, places[0]);
    if (places.size() * length <= places.size() * 2 + length + kDeclarationLength) continue;
    const VariableId global = declare_constant(tree, places[0]);
    shader.globals.push_back(global);
    const Expr mention = tree[places[0]];
    for (const ExprId place : places) tree.replace(place, mention);
  }
}

}  // namespace glvet::minifier

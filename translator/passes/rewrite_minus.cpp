// Leaves no negation of an integer, or of a float: some of Intel's drivers get those wrong.
//   before:  -n        -x
//   after:   ~n + 1    0.0 - x
// ES 1.00 has no `~`, so there an integer is subtracted from zero too. Negating the float 0.0 then gives 0.0, not -0.0.
#include "builder.h"
#include "passes/passes.h"
#include "walk.h"

namespace glvet {
namespace {

void rewrite_minus(Shader& shader, bool of_integers) {
  Tree& tree = shader.tree;
  Builder build(tree);
  const bool complements = of_integers && shader.has(Trait::BitOperators);
  for (const FunctionId function : shader.functions) {
    for_each_expr(tree, tree[function].body, [&](ExprId id) {
      if (tree[id].op != Op::Negate || tree.type_of(id).is_integer() != of_integers) return;
      const ExprId operand = tree[id].first;
      const ExprId number = build.constant(scalar_type(tree.type_of(id).base), Scalar::of(complements ? 1 : 0));
      build.replace(id, complements ? build.binary(Op::Add, build.unary(Op::Complement, operand), number)
                                    : build.binary(Op::Subtract, number, operand));
    });
  }
}

}  // namespace

void rewrite_integer_minus(Shader& shader, const TranslateOptions& /*options*/) { rewrite_minus(shader, true); }

void rewrite_float_minus(Shader& shader, const TranslateOptions& /*options*/) { rewrite_minus(shader, false); }

}  // namespace glvet

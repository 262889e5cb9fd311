// Leaves no texelFetchOffset, whose offset Intel's drivers mishandle.
//   before:  texelFetchOffset(s, p, lod, ivec2(1, 2))
//   after:   texelFetch(s, p + ivec2(1, 2), lod)
// The offset is a constant, so moving it ahead of `lod` changes no order of evaluation.
#include "builder.h"
#include "passes/passes.h"
#include "typing.h"
#include "walk.h"

namespace glvet {

void rewrite_texel_fetch_offset(Shader& shader, const TranslateOptions& /*options*/) {
  if (!shader.has(Trait::IntegerFunctions)) return;
  Tree& tree = shader.tree;
  Builder build(tree);
  for (const FunctionId function : shader.functions) {
    for_each_expr(tree, tree[function].body, [&](ExprId id) {
      if (!calls_builtin(tree[id], BuiltinFunction::TexelFetchOffset)) return;
      const ExprId sampler = tree.operand(id, 0);
      const ExprId position = tree.operand(id, 1);
      const ExprId level = tree.operand(id, 2);
      ExprId offset = tree.operand(id, 3);
      if (!offset) return;  // a desktop rectangle, which has no levels
      // An array's layer takes no offset.
      if (tree[offset].type != tree[position].type) {
        offset = build.construct(tree[position].type, {offset, build.constant(0)});
      }
      const ExprId moved = build.binary(Op::Add, position, offset);
      build.replace(id, build.builtin(known_name("texelFetch"), {sampler, moved, level}));
    });
  }
}

}  // namespace glvet

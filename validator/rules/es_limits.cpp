// Appendix A of GLSL ES 1.00, which WebGL makes a ceiling: loops that count, and indices that follow from them.
#include "rules/rules.h"
#include "typing.h"

namespace glvet {
namespace {

bool is_index(const Tree& tree, ExprId id, VariableId index) {
  return tree[id].kind == ExprKind::Variable && tree[id].variable() == index;
}

// `index OP constant`
bool joins_index_and_constant(const Tree& tree, const Expr& expr, VariableId index) {
  return is_index(tree, expr.first, index) && tree[tree[expr.first].next].is_constant;
}

bool is_counting_test(const Tree& tree, const Expr& test, VariableId index) {
  return test.kind == ExprKind::Binary && is_comparison(test.op) && joins_index_and_constant(tree, test, index);
}

bool is_counting_step(const Tree& tree, const Expr& step, VariableId index) {
  if (step.kind == ExprKind::Increment) return is_index(tree, step.first, index);
  return step.kind == ExprKind::Assign && (step.op == Op::Add || step.op == Op::Subtract) &&
         joins_index_and_constant(tree, step, index);
}

void check_loop(Context& context, const Facts::Loop& loop) {
  const Tree& tree = context.tree;
  const auto was_refused = [&](ExprId id) { return id && !tree[id].type; };
  const auto place = [&](ExprId id) { return id ? tree[id].where : loop.where; };
  const Variable& index = tree[loop.index];
  if (loop.kind != StmtKind::For) {
    context.report(Diag::LoopKind, loop.where);
  } else if (was_refused(loop.start) || (loop.index && !index.type)) {
    return;
  } else if ((index.type != kInt && index.type != kFloat) || !tree[loop.start].is_constant) {
    context.report(Diag::LoopStart, place(loop.start));
  } else if (!was_refused(loop.test) && !is_counting_test(tree, tree[loop.test], loop.index)) {
    context.report(Diag::LoopTest, place(loop.test), {index.name});
  } else if (!was_refused(loop.step) && !is_counting_step(tree, tree[loop.step], loop.index)) {
    context.report(Diag::LoopStep, place(loop.step), {index.name});
  }
}

// A vertex shader may index a uniform with anything, but only the uniform itself: not its fields or elements.
bool is_vertex_uniform(const Context& context, ExprId id) {
  const Tree& tree = context.tree;
  while (tree[id].kind == ExprKind::Comma) id = tree.operand(id, 1);
  return context.shader.stage == Stage::Vertex && tree[id].kind == ExprKind::Variable &&
         tree[tree[id].variable()].storage == Storage::Uniform;
}

}  // namespace

void check_es_limits(Context& context) {
  if (!context.has(Trait::AppendixA) || !context.is_webgl()) return;
  const Tree& tree = context.tree;
  for (const Facts::Loop& loop : context.facts.loops) check_loop(context, loop);
  for (const Facts::Mention& write : context.facts.loop_index_writes) {
    context.report(Diag::LoopIndexWritten, write.where, {tree[write.variable].name});
  }
  for (const Expr& access : context.facts.dynamic_indices) {
    const Expr& index = tree[tree[access.first].next];
    if (index.varies_in_loop && !is_vertex_uniform(context, access.first))
      context.report(Diag::IndexNotCounted, index.where, {subject_of(tree, access.first)});
  }
}

}  // namespace glvet

// The end of a desktop shader's validation. Whatever its target, a valid one then has:
//   a `main`, and a body for each function that is called, or else a Flaw;
//   only constant initialisers outside functions, and a size for each array;
//   varyings that are scalars, vectors, matrices or arrays of those, with one name in both stages;
//   a location for each fragment output.
#include <algorithm>
#include <bitset>
#include <tuple>

#include "around_main.h"
#include "builder.h"
#include "desktop/checker.h"
#include "rules/rules.h"
#include "walk.h"

namespace glvet::desktop {
namespace {

// Desktop GLSL leaves these to the link, which may join several shaders of one stage.
FunctionId supply_missing_functions(Context& context) {
  Tree& tree = context.tree;
  Builder build(tree);
  FunctionId main{};
  for (FunctionId id{1}; id.index < tree.functions.size(); ++id.index) {
    if (tree[id].name == known_name("main") && tree[id].body) main = id;
  }
  if (!main) {
    note_flaw(context, Flaw::NoMain, context.sources.end());
    main = build.function(kVoid, Precision::None, {}, build.block(StmtList{}));
    tree[main].name = known_name("main");
  }
  for (const Facts::Call& call : context.facts.calls) {
    if (tree[call.callee].body) continue;
    note_flaw(context, Flaw::UndefinedFunction, call.where);
    tree[call.callee].body = build.block(StmtList{});
  }
  return main;
}

// An initialiser may call functions, so it must be in `main` before the call graph is drawn.
void move_initializers(Context& context, FunctionId main) {
  const auto is_constant = [](const Tree& tree, ExprId id) { return tree[id].is_constant; };
  Builder(context.tree).prepend(context.tree[main].body, take_initializers_unless(is_constant, context.shader));
  for (Facts::Call& call : context.facts.calls) {
    if (!call.caller) call.caller = main;
  }
  std::ranges::sort(context.facts.calls, {}, [](const Facts::Call& call) {
    return std::tuple(call.caller.index, call.where.raw, call.callee.index, call.is_live);
  });
}

template <typename Visit>
void for_each_live_expr(const Shader& shader, Visit&& visit) {
  for (const FunctionId function : shader.functions) for_each_expr(shader.tree, shader.tree[function].body, visit);
}

// OpenGL clamps a vertex shader's colours unless the host says otherwise.
void clamp_colors(Context& context) {
  Builder build(context.tree);
  StmtList clamps{};
  for (const NameId name : {known_name("gl_FrontColor"), known_name("gl_FrontSecondaryColor")}) {
    const VariableId color = mentioned_state(context, name);
    if (!context.tree[color].is_written) continue;
    const ExprId clamped =
        build.builtin(known_name("clamp"), {build.variable(color), build.constant(0.0F), build.constant(1.0F)});
    context.tree.append(clamps, build.statement(build.assign(build.variable(color), clamped)));
  }
  run_after_main(context.shader, clamps);
}

void finish_vertex_stage(Context& context) {
  Tree& tree = context.tree;
  const Variable& clip_vertex = tree[context.shader.builtin(BuiltinVariable::ClipVertex)];
  if (clip_vertex.is_written) {
    if (tree[context.shader.builtin(BuiltinVariable::ClipDistance)].is_written)
      note_flaw(context, Flaw::TwoWaysToClip, clip_vertex.where);
    // Most targets clip by distances, which come from these.
    tree[builtin_named(context, known_name("gl_ClipPlane"))].is_used = true;
  }
  for (const VariableId id : context.shader.globals) {
    if (tree[id].is_used && tree[id].location >= context.environment().limit(Limit::VertexAttribs)) {
      note_flaw(context, Flaw::AttributeLocation, tree[id].where);
    }
  }
}

// Draw buffers past the highest constant index are not the shader's to write.
void trim_frag_data(Context& context, VariableId data) {
  Tree& tree = context.tree;
  const auto is_data = [&](ExprId id) { return tree[id].kind == ExprKind::Variable && tree[id].variable() == data; };
  std::vector<ExprId> mentions;
  uint32_t constant_uses = 0;
  uint32_t length = 1;
  for_each_live_expr(context.shader, [&](ExprId id) {
    if (is_data(id)) mentions.push_back(id);
    const ExprId position = tree[tree[id].first].next;
    if (tree[id].kind != ExprKind::Index || !is_data(tree[id].first) || tree[position].kind != ExprKind::Constant)
      return;
    ++constant_uses;
    length = std::max(length, tree.scalar_of(position).bits + 1);
  });
  if (constant_uses != mentions.size()) return;
  tree[data].type = tree.types.array_of(tree[tree[data].type].element, length);
  for (const ExprId id : mentions) tree[id].type = tree[data].type;
}

// The outputs that state no location take the first free ones, in the order of their declarations.
void place_outputs(Context& context) {
  constexpr uint32_t kMostBuffers = 256;
  Tree& tree = context.tree;
  const auto limit = std::min(static_cast<uint32_t>(context.environment().limit(Limit::DrawBuffers)), kMostBuffers);
  std::array<std::bitset<kMostBuffers>, 2> taken;
  const auto claim = [&](Variable& output, uint32_t first) {
    const uint32_t count = std::max(tree[output.type].length, 1U);
    if (count > limit || first > limit - count) return false;
    const auto wanted = ~std::bitset<kMostBuffers>() >> (kMostBuffers - count) << first;
    auto& source = taken[output.blend_index > 0 ? 1 : 0];
    if ((source & wanted).any()) return false;
    source |= wanted;
    output.location = static_cast<int32_t>(first);
    return true;
  };
  for (const bool is_stated : {true, false}) {
    for (const VariableId id : context.shader.globals) {
      Variable& output = tree[id];
      if (output.storage != Storage::Output || (output.location >= 0) != is_stated) continue;
      bool is_placed = is_stated && claim(output, static_cast<uint32_t>(output.location));
      for (uint32_t first = 0; !is_stated && !is_placed && first < limit; ++first) is_placed = claim(output, first);
      if (!is_placed) return note_flaw(context, Flaw::OutputLocation, output.where);
    }
  }
}

void move_pixel_centers(Shader& shader) {
  Tree& tree = shader.tree;
  Builder build(tree);
  const ValueId half = tree.add_value(std::array{Scalar::of(0.5F), Scalar::of(0.5F), Scalar{}, Scalar{}});
  for_each_live_expr(shader, [&](ExprId id) {
    if (tree[id].kind != ExprKind::Variable || tree[tree[id].variable()].builtin != BuiltinVariable::FragCoord) return;
    const ExprId offset = build.constant(tree[id].type, Scalar{});
    tree[offset].value = half;
    build.replace(id, build.binary(Op::Subtract, tree.detach(id), offset));
  });
}

void finish_fragment_stage(Context& context) {
  Tree& tree = context.tree;
  if (const VariableId color = mentioned_state(context, known_name("gl_Color")))
    tree[color].name = known_name("gl_FrontColor");
  if (const VariableId color = mentioned_state(context, known_name("gl_SecondaryColor")))
    tree[color].name = known_name("gl_FrontSecondaryColor");
  if (const VariableId data = mentioned_state(context, known_name("gl_FragData"))) trim_frag_data(context, data);
  if (context.desktop.has_integer_pixel_centers) move_pixel_centers(context.shader);

  // Of the three kinds of output, only the one that is written reaches the draw buffers.
  const VariableId color = mentioned_state(context, known_name("gl_FragColor"));
  const VariableId data = mentioned_state(context, known_name("gl_FragData"));
  const bool writes_builtin = tree[color].is_written || tree[data].is_written;
  for (const VariableId id : context.shader.globals) {
    const bool is_other_kind = writes_builtin || id == color || id == data;
    if (tree[id].storage == Storage::Output && !tree[id].is_written && is_other_kind) make_private(tree[id]);
  }
  place_outputs(context);
}

}  // namespace

void note_flaw(Context& context, Flaw flaw, Location where) {
  if (context.shader.flaw != Flaw::None) return;
  context.shader.flaw = flaw;
  context.shader.flaw_where = where;
}

NameId make_name(Context& context, std::string spelling) {
  if (!context.tree.work.spend(4 * spelling.size())) return known_name("main");
  return context.shader.make_name(std::move(spelling));
}

void start(Context& context) {
  context.desktop = {};
  for (TypeId type = kInt; is_keyword_type(type); ++type.index)
    context.scopes.set_default_precision(type, Precision::High);
  define_state_structs(context);
}

void finish(Context& context, const Parsed& parsed) {
  Shader& shader = context.shader;
  check_rules(context);
  if (!parsed.is_whole || context.diagnostics.has_errors()) return;
  if (shader.tree.stmts.size() == 1) {
    context.report(Diag::MissingMain, context.sources.end());
    return;
  }
  move_initializers(context, supply_missing_functions(context));
  check_call_graph(context);
  if (context.diagnostics.has_errors() || !shader.tree.work.spend(shader.tree.node_count())) return;
  split_varyings(context);
  if (shader.stage == Stage::Vertex && !parsed.is_tree) clamp_colors(context);
  (shader.stage == Stage::Vertex ? finish_vertex_stage : finish_fragment_stage)(context);
  if (shader.flaw != Flaw::None) context.report(Diag::FlawedShader, shader.flaw_where, {describe(shader.flaw)});
}

}  // namespace glvet::desktop

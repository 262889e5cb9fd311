// Which function a call means. An exact match wins; otherwise just one overload may fit after conversions. A function
// of the author's hides every built-in of its name.
#include <algorithm>
#include <vector>

#include "builder.h"
#include "desktop/checker.h"

namespace glvet::desktop {
namespace {

bool fits(const Context& context, TypeId argument, TypeId parameter, Storage storage) {
  if (argument == parameter) return true;
  if (storage == Storage::OutParam) return converts(context, parameter, argument);
  return storage == Storage::InParam && converts(context, argument, parameter);
}

bool fits(const Context& context, const Expr& call, FunctionId function) {
  const Tree& tree = context.tree;
  ExprId argument = call.first;
  for (const VariableId id : tree.parameters(function)) {
    if (!tree.work.spend(1) || !argument || !fits(context, tree[argument].type, tree[id].type, tree[id].storage))
      return false;
    argument = tree[argument].next;
  }
  return !argument;
}

bool fits(const Context& context, const Expr& call, const BuiltinOverload& overload) {
  const Tree& tree = context.tree;
  ExprId argument = call.first;
  for (uint32_t at = 0; at < overload.parameters.size(); ++at, argument = tree[argument].next) {
    const bool is_out = overload.role == ParameterRole::Out && at == overload.role_position;
    const Storage storage = is_out ? Storage::OutParam : Storage::InParam;
    if (!argument || !fits(context, tree[argument].type, overload.parameters[at], storage)) return false;
  }
  return !argument;
}

// A function that takes the call's own types, and converts what `function` writes to its `out` parameters.
FunctionId converting_wrapper(Context& context, const Expr& call, FunctionId function) {
  Tree& tree = context.tree;
  Builder build(tree);
  std::vector<VariableId> parameters;
  ExprList arguments{};
  StmtList body{};
  StmtList copies{};
  ExprId argument = call.first;
  for (const VariableId inner : tree.parameters(function)) {
    VariableId passed =
        parameters.emplace_back(build.temporary(tree[argument].type, Precision::High, tree[inner].storage));
    if (tree[argument].type != tree[inner].type) {
      passed = build.temporary(tree[inner].type, Precision::High);
      tree.append(body, build.declare(passed));
      const ExprId converted = build.construct(tree[argument].type, {build.variable(passed)});
      tree.append(copies, build.statement(build.assign(build.variable(parameters.back()), converted)));
      tree[parameters.back()].is_written = true;
    }
    tree[passed].is_written = tree[inner].is_copied_out();
    tree.append(arguments, build.variable(passed));
    argument = tree[argument].next;
  }
  const TypeId result = tree[function].result;
  const ExprId inner_call = build.call(function, arguments);
  if (result == kVoid) {
    tree.append(body, build.statement(inner_call));
  } else {
    const VariableId kept = build.temporary(result, Precision::High);
    tree.append(body, build.declare(kept, inner_call));
    tree.append(copies, build.jump(StmtKind::Return, build.variable(kept)));
  }
  build.insert_after(body.last, copies);

  const FunctionId wrapper = build.function(result, Precision::High, parameters, build.block(body));
  tree[wrapper].features.add(Feature::UnsetLocal);
  context.has_prototype.push_back(0);
  context.older_overload.emplace_back();
  context.facts.calls.push_back({wrapper, function, call.where, true});
  return wrapper;
}

TypeId call_converting(Context& context, Expr& call, FunctionId function) {
  Tree& tree = context.tree;
  if (!tree[function].result) return {};
  bool converts_output = false;
  ExprId* link = &call.first;
  for (const VariableId parameter : tree.parameters(function)) {
    convert(context, *link, tree[parameter].type);
    converts_output |= tree[*link].type != tree[parameter].type;
    link = &tree[*link].next;
  }
  return call_function(context, call, converts_output ? converting_wrapper(context, call, function) : function);
}

TypeId call_authors(Context& context, Expr& call, NameId name, FunctionId newest) {
  FunctionId chosen = find_function(context, name, call.first);
  if (chosen) return call_function(context, call, chosen);
  for (FunctionId id = newest; id && context.tree.work.spend(1); id = context.older_overload[id.index]) {
    if (!fits(context, call, id)) continue;
    if (chosen) return context.report(Diag::AmbiguousCall, call.where, {name});
    chosen = id;
  }
  return chosen ? call_converting(context, call, chosen) : report_no_overload(context, call, name);
}

bool is_derivative(BuiltinFunction function) {
  return function == BuiltinFunction::DFdx || function == BuiltinFunction::DFdy || function == BuiltinFunction::Fwidth;
}

TypeId call_chosen(Context& context, ExprId id, const BuiltinOverload& overload) {
  Tree& tree = context.tree;
  Expr& call = tree[id];
  if (overload.function == BuiltinFunction::Ftransform) return expand_ftransform(context, call);
  if (overload.function == BuiltinFunction::Noise) context.report(Diag::NoiseIsZero, call.where, {overload.name});
  uint32_t at = 0;
  for (ExprId* link = &call.first; *link; link = &tree[*link].next) convert(context, *link, overload.parameters[at++]);
  if (!context.has(Trait::ConstantCalls)) call.is_constant = call.passes_as_constant = false;
  if (!call.is_constant || !is_derivative(overload.function)) return call_builtin(context, id, overload);
  become_constant(call, tree[Builder(tree).constant(overload.result, Scalar{})].value);
  return overload.result;
}

TypeId call_builtins(Context& context, ExprId id, NameId name) {
  const Expr& call = context.tree[id];
  Signature signature;
  for (const ExprId argument : context.tree.chain(call.first)) signature.add(context.tree[argument].type);
  const BuiltinOverload* exact = find_builtin(context, name, signature);
  if (exact != nullptr) return call_chosen(context, id, *exact);

  const BuiltinOverload* chosen = nullptr;
  context.tree.work.spend(word(name).overload_count);
  for (const BuiltinOverload& overload : overloads_named(name)) {
    if (!overload.availability.covers(context.shader.version, context.shader.stage) || !fits(context, call, overload))
      continue;
    if (chosen != nullptr) return context.report(Diag::AmbiguousCall, call.where, {name});
    chosen = &overload;
  }
  return chosen != nullptr ? call_chosen(context, id, *chosen) : report_no_overload(context, call, name);
}

bool knows(const Language& language, Stage stage, NameId name, Wanted wanted) {
  const auto covers = [&](const auto& row) { return row.availability.covers(language.version, stage); };
  if (wanted == Wanted::Value) return std::ranges::any_of(builtin_variables_named(name), covers);
  return word(name).kind(language.version) == WordKind::Type || std::ranges::any_of(overloads_named(name), covers);
}

}  // namespace

TypeId check_call(Context& context, ExprId id, NameId name) {
  Expr& call = context.tree[id];
  const Symbol& symbol = context.scopes[name];
  if (symbol.kind == Symbol::Kind::Unknown) return {};
  const bool is_beside = symbol.kind == Symbol::Kind::Variable && context.has(Trait::FunctionNamespace);
  if (symbol.kind != Symbol::Kind::None && symbol.kind != Symbol::Kind::Function && !is_beside) {
    context.report(Diag::NotAFunction, call.where, {name});
    return context.report(Diag::NoteDeclaredHere, symbol.where, {name});
  }
  const auto own = context.desktop.newest_overloads.find(name.index);
  return own != context.desktop.newest_overloads.end() ? call_authors(context, call, name, own->second)
                                                       : call_builtins(context, id, name);
}

FunctionId declare_overload(Context& context, const Function& function, FunctionId id) {
  const Symbol symbol{Symbol::Kind::Function, id.index, 0, function.where};
  const Symbol::Kind earlier = context.scopes[function.name].kind;
  if (earlier == Symbol::Kind::Function) {
    context.scopes.bind(function.name, symbol);
  } else if (earlier != Symbol::Kind::Unknown &&
             (earlier != Symbol::Kind::Variable || !context.has(Trait::FunctionNamespace))) {
    context.declare(function.name, symbol);
  }
  return std::exchange(context.desktop.newest_overloads[function.name.index], id);
}

bool explain_absence(Context& context, NameId name, Location where, Wanted wanted) {
  const Language& own = info(context.shader.version);
  for (const Language& language : kLanguages) {
    if (language.version <= own.version || !language.traits.has(Trait::Desktop) ||
        !knows(language, context.shader.stage, name, wanted)) {
      continue;
    }
    if (language.number == own.number) {
      context.report(Diag::NeedsCompatibility, where, {name, own.number});
    } else {
      context.report(Diag::NeedsVersion, where, {"'" + std::string(context.tree[name]) + "'", language.number});
    }
    return true;
  }
  return false;
}

}  // namespace glvet::desktop

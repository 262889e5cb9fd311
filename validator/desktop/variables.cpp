// The qualifiers, types and initialisers that a declared variable may have.
#include "builder.h"
#include "desktop/checker.h"

namespace glvet::desktop {
namespace {

bool holds_base(const Tree& tree, TypeId type, EnumSet<Base> bases) {
  const TypeId element = tree.types.without_array(type);
  const Struct& structure = tree.types.struct_of(element);
  for (uint32_t at = 0; at < structure.field_count && tree.work.spend(1); ++at) {
    if (holds_base(tree, tree[structure.field(at)].type, bases)) return true;
  }
  return bases.has(tree[element].base);
}

bool is_varying(const Context& context, Storage storage) {
  return storage == (context.shader.stage == Stage::Vertex ? Storage::Output : Storage::Input);
}

// For an attribute or a fragment output.
void check_end_type(Context& context, const Variable& variable) {
  const Tree& tree = context.tree;
  const bool is_attribute = variable.storage == Storage::Input;
  const Type& element = tree[tree.types.without_array(variable.type)];
  std::string_view what;
  if (element.is_struct()) what = "a struct";
  if (element.base == Base::Bool) what = "a boolean";
  if (element.is_matrix() && !is_attribute) what = "a matrix";
  if (!what.empty()) {
    context.report(Diag::InterfaceType, variable.where, {is_attribute ? "a vertex input" : "a fragment output", what});
  } else if (is_attribute && tree[variable.type].is_array()) {
    context.require(Trait::InOutAggregates, "an array of vertex inputs", variable.where);
  } else if (is_attribute && element.is_integer()) {
    context.require(Trait::InOutVariables, "an integer vertex input", variable.where);
  }
}

void check_may_be_invariant(Context& context, Storage storage, Location where) {
  const bool is_output = storage == Storage::Output && context.has(Trait::DeclaredOutputs);
  if (!is_varying(context, storage) && !is_output)
    context.report(Diag::NotInvariant, where, {"a varying or an output"});
}

void check_variable_layout(Context& context, const Layout& layout, const Variable& variable) {
  if (!variable.is_global) {
    context.report(Diag::OnlyAtGlobalScope, layout.where, {"layout"});
    return;
  }
  EnumSet<LayoutUse> allowed;
  allowed.set(LayoutUse::Location,
              variable.storage == (context.shader.stage == Stage::Vertex ? Storage::Input : Storage::Output));
  allowed.set(LayoutUse::Index, allowed.has(LayoutUse::Location) && layout.location >= 0);
  allowed.set(LayoutUse::Convention, variable.name == known_name("gl_FragCoord"));
  refuse_other_layouts(context, layout, allowed);
}

void check_uniform_initializer(Context& context, const Variable& variable, const Expr& initializer) {
  if (!context.require(Trait::UniformInitializers, "a uniform's initialiser", variable.where)) return;
  if (initializer.type && !initializer.is_constant)
    context.report(Diag::UniformInitializer, initializer.where, {variable.name});
}

// `float a[]; float a[2] = float[](1.0, 2.0);` assigns to the first variable.
void initialize_again(Context& context, VariableId id, ExprId initializer, StmtList& out) {
  Tree& tree = context.tree;
  if (tree[id].is_global) {
    tree[id].initializer = initializer;
    // The initialiser may mention later globals.
    if (!tree.work.spend(context.shader.globals.size())) return;
    std::erase(context.shader.globals, id);
    context.shader.globals.push_back(id);
    return;
  }
  Builder build(tree);
  tree[id].is_used = tree[id].is_written = true;
  tree.append(out, build.statement(build.assign(build.variable(id), initializer)));
}

void make_invariant(Context& context, NameId name, Location where) {
  const Symbol& symbol = context.scopes[name];
  VariableId id{symbol.kind == Symbol::Kind::Variable ? symbol.index : 0};
  if (symbol.kind == Symbol::Kind::None) id = find_builtin_variable(context, name, where);
  if (!id && symbol.kind <= Symbol::Kind::Unknown) return;
  Variable& variable = context.tree[id];
  check_may_be_invariant(context, variable.storage, where);
  if (variable.is_used) context.report(Diag::NotRedeclarable, where, {name, "as invariant after its first use"});
  if (id) variable.is_invariant = true;
}

}  // namespace

void check_varying_type(Context& context, const Variable& variable) {
  const Tree& tree = context.tree;
  if (holds_base(tree, variable.type, {Base::Bool})) {
    context.report(Diag::InterfaceType, variable.where, {"a varying", "a boolean, or hold one"});
  } else if (tree[tree.types.without_array(variable.type)].is_struct() &&
             !context.require(Trait::InOutAggregates, "a struct as a varying", variable.where)) {
    return;
  } else if (holds_base(tree, variable.type, {Base::Int, Base::Uint}) &&
             context.require(Trait::InOutVariables, "an integer varying", variable.where) &&
             variable.storage == Storage::Input && variable.interpolation != Interpolation::Flat) {
    context.report(Diag::IntegerNeedsFlat, variable.where);
  }
}

bool check_variable(Context& context, const Qualifiers& qualifiers, Variable& variable, StmtId declarator,
                    StmtList& out) {
  Tree& tree = context.tree;
  const ExprId initializer = tree[declarator].expr;
  variable.states_interpolation = qualifiers.states_interpolation;
  if (qualifiers.layout.where) check_variable_layout(context, qualifiers.layout, variable);
  if (qualifiers.invariant) check_may_be_invariant(context, variable.storage, qualifiers.invariant);
  if (qualifiers.states_interpolation && qualifiers.storage == known_name("varying")) {
    context.report(Diag::QualifierNotAllowed, qualifiers.where, {"an interpolation qualifier", "'varying'"});
  }
  if (qualifiers.layout.where && qualifiers.storage == known_name("attribute")) {
    context.report(Diag::QualifierNotAllowed, qualifiers.where, {"a layout", "'attribute'"});
  }
  if (variable.is_global && word(variable.name).variable_count > 0) {
    check_redeclaration(context, variable, qualifiers.layout);
    return false;
  }

  if (variable.storage == Storage::Uniform) {
    if (initializer) check_uniform_initializer(context, variable, tree[initializer]);
  } else if (is_varying(context, variable.storage)) {
    check_varying_type(context, variable);
  } else if (variable.is_interface()) {
    check_end_type(context, variable);
  }

  const Symbol& earlier = context.scopes[variable.name];
  if (!context.scopes.is_taken_here(variable.name)) return true;
  if (earlier.kind == Symbol::Kind::Function && context.has(Trait::FunctionNamespace)) {
    context.scopes.bind(variable.name, {});
    return true;
  }
  const VariableId id{earlier.kind == Symbol::Kind::Variable ? earlier.index : 0};
  if (!resize_array(context, id, variable)) return true;
  if (initializer && tree[initializer].type == tree[id].type) initialize_again(context, id, initializer, out);
  return false;
}

void redeclare_invariant(Context& context, const Qualifiers& qualifiers, const Stmt& declaration) {
  const Tree& tree = context.tree;
  if (!check_invariant_statement(context, qualifiers)) return;
  make_invariant(context, tree[declaration.expr].name(), tree[declaration.expr].where);
  for (const StmtId id : tree.chain(tree[declaration.body].next)) {
    if (tree[id].expr || tree[id].step) context.report(Diag::ExpectedDeclarator, tree[id].where);
    make_invariant(context, tree[id].name(), tree[id].where);
  }
}

}  // namespace glvet::desktop

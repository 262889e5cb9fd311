#include "minify/minify.h"

#include <algorithm>

#include "glsl/constant_precision.h"
#include "glsl/printer.h"
#include "minify/code.h"
#include "text/tree_printer.h"
#include "walk.h"

namespace glvet {
namespace {

using minifier::Piece;
using minifier::Pieces;
using minifier::Spellings;

// Of operations such as `float(flag) * 1e6`, whose operands have no precision.
EnumSet<Base> defaults_relied_on(const Shader& shader) {
  const Tree& tree = shader.tree;
  EnumSet<Base> found;
  const auto look = [&](ExprId id) {
    const Expr& expr = tree[id];
    if (expr.precision != Precision::None || expr.value || !tree[expr.type].is_numeric()) return;
    found.add(tree[expr.type].is_integer() ? Base::Int : Base::Float);
  };
  for (const VariableId id : shader.globals) {
    if (tree[id].initializer) for_each_expr(tree, tree[id].initializer, look);
  }
  for (const FunctionId id : shader.functions) for_each_expr(tree, tree[id].body, look);
  return found;
}

std::string shorten(std::string_view printed, const Shader& shader, Dialect dialect, ShaderInterface& interface,
                    bool ships) {
  if (printed.empty()) return {};
  Spellings spellings;
  Pieces pieces = spellings.cut(printed);
  if (dialect.is_es) {
    // The printer's helpers have no qualifiers of their own.
    const bool has_helpers =
        std::ranges::any_of(pieces, [&](const Piece& piece) { return spellings[piece].starts_with("_h"); });
    choose_default_precisions(pieces, spellings, shader.stage,
                              has_helpers ? EnumSet{Base::Int, Base::Float} : defaults_relied_on(shader));
  }
  merge_declarations(pieces, spellings);
  drop_braces(pieces, spellings);
  shorten_literals(pieces, spellings);
  shorten_private_names(pieces, spellings, interface, ships);
  if (ships) std::ranges::replace(pieces, '#', Piece{}, &Piece::lead);
  return spellings.join(pieces);
}

}  // namespace

void forget_static_use(Shader& shader) {
  for (const VariableId id : shader.globals) {
    Variable& variable = shader.tree[id];
    if (variable.storage == Storage::Uniform || variable.storage == Storage::Input) variable.is_used = false;
  }
}

std::string minify(std::string_view printed, const Shader& shader, Dialect dialect, ShaderInterface& interface) {
  return shorten(printed, shader, dialect, interface, false);
}

std::string minify_for_shipping(Shader& shader, ShaderInterface& interface, Namer& names, TextBuffer& out) {
  const Dialect dialect = Dialect::of(Target::Essl, shader.version);
  keep_constant_precision(shader);
  forget_static_use(shader);
  const std::string code = shorten(print_glsl(shader, dialect, {}, names, out), shader, dialect, interface, true);
  if (code.empty()) return {};
  out.clear();
  print_webgl_directives(shader, out);
  return std::string(out.view()) + code;
}

}  // namespace glvet

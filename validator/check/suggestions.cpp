// The errors for names that mean nothing, with our best guess at what was meant.
#include <algorithm>
#include <array>
#include <string>

#include "check/expressions.h"
#include "check/hints.h"
#include "desktop/checker.h"
#include "spelling.h"

namespace glvet {
namespace {

constexpr size_t kMostComparedNames = 1000;
constexpr uint32_t kMostSpellingWork = 1U << 23;  // pairs of characters compared for one shader
constexpr uint32_t kMostListedOverloads = 8;
constexpr uint32_t kMostListedTypes = 8;

class NearestName {
 public:
  NearestName(Context& context, NameId wrong)
      : tree_(context.tree),
        work_(context.state.spelling_work),
        wrong_(tree_[wrong]),
        to_beat_(wrong_.size() / 3 + 1) {}

  void offer(NameId name) {
    const std::string_view text = tree_[name];
    const auto [shorter, longer] = std::minmax({text.size(), wrong_.size()});
    if (longer > kLongestComparedName || longer - shorter >= to_beat_ || work_ > kMostSpellingWork) return;
    work_ += static_cast<uint32_t>(shorter * longer);
    tree_.work.spend(shorter * longer);
    if (const size_t distance = edit_distance(wrong_, text); distance < to_beat_) {
      to_beat_ = distance;
      best_ = name;
    }
  }

  void report(Context& context, Location where) const {
    if (!best_) return;
    context.report(Diag::NoteDidYouMean, where, {best_});
    context.diagnostics.propose(tree_[best_]);
  }

 private:
  const Tree& tree_;
  uint32_t& work_;
  std::string_view wrong_;
  size_t to_beat_;
  NameId best_{};
};

bool is_wanted(Symbol::Kind kind, Wanted wanted) {
  if (wanted == Wanted::Value) return kind == Symbol::Kind::Variable || kind == Symbol::Kind::BlockMember;
  return kind == Symbol::Kind::Type || (wanted == Wanted::Function && kind == Symbol::Kind::Function);
}

// The union of where the built-ins of one name exist.
struct Reach {
  bool in_this_version = false;
  bool here = false;
  bool in_es = false;
  bool in_desktop = false;  // and only there
};

template <typename Row>
Reach reach_of(const Context& context, std::span<const Row> rows) {
  Reach reach;
  for (const Row& row : rows) {
    reach.in_this_version |= row.availability.exists_in(context.shader.version);
    (row.availability.is_desktop_only() ? reach.in_desktop : reach.in_es) = true;
    reach.here |= row.availability.covers(context.shader.version, context.shader.stage);
  }
  return reach;
}

Reach reach_of(const Context& context, NameId name, Wanted wanted) {
  if (wanted == Wanted::Value) return reach_of(context, builtin_variables_named(name));
  if (wanted == Wanted::Function && word(name).overload_count > 0) return reach_of(context, overloads_named(name));
  const bool here = word(name).kind(context.shader.version) == WordKind::Type;
  return {here, here, word(name).kind(Vocabulary::Es300) == WordKind::Type};
}

void suggest_spelling(Context& context, NameId name, Location where, Wanted wanted) {
  context.tree.work.spend(kMostComparedNames + kKnownNames.size());
  NearestName nearest(context, name);
  const auto bound = context.scopes.bound_names();
  for (const Scopes::Hidden& entry : bound.last(std::min(bound.size(), kMostComparedNames))) {
    if (is_wanted(context.scopes[entry.name].kind, wanted)) nearest.offer(entry.name);
  }
  for (NameId known{1}; known.index < kKnownNames.size(); ++known.index) {
    if (reach_of(context, known, wanted).here) nearest.offer(known);
  }
  nearest.report(context, where);
}

// What the other version calls the same thing.
void suggest_counterpart(Context& context, NameId name, Location where) {
  if (name == known_name("gl_FragColor") || name == known_name("gl_FragData")) {
    context.report(Diag::NoteDeclareOutput, where);
    return;
  }
  const Shader& shader = context.shader;
  const auto offer = [&](const auto& rows, const auto& all_rows, auto operation) {
    if (rows.empty()) return;
    const auto found = std::ranges::find_if(all_rows, [&](const auto& row) {
      return row.*operation == rows.front().*operation && row.availability.covers(shader.version, shader.stage);
    });
    if (found == all_rows.end()) return;
    context.report(Diag::NoteDidYouMean, where, {found->name});
    context.diagnostics.propose(context.tree[found->name]);
  };
  offer(overloads_named(name), kOverloads, &BuiltinOverload::function);
  if (!builtin_variables_named(name).empty() && builtin_variables_named(name).front().storage != Storage::Const) {
    offer(builtin_variables_named(name), kBuiltinVariables, &BuiltinVariableInfo::variable);
  }
}

class TypeList {
 public:
  explicit TypeList(const Tree& tree) : tree_(tree) {}

  void add(TypeId type) {
    if (count_ > 0 && count_ <= kMostListedTypes) text_ += ", ";
    if (count_ < kMostListedTypes) text_ += tree_.types.describe(type, tree_.names);
    if (count_++ == kMostListedTypes) text_ += "...";
  }
  std::string_view text() const { return text_; }

 private:
  const Tree& tree_;
  std::string text_;
  uint32_t count_ = 0;
};

void list_user_overloads(Context& context, NameId name) {
  const Tree& tree = context.tree;
  FunctionId function{context.scopes[name].index};
  for (uint32_t listed = 0; function && listed < kMostListedOverloads; ++listed) {
    TypeList types(tree);
    for (const VariableId parameter : tree.parameters(function)) types.add(tree[parameter].type);
    context.report(Diag::NoteOverload, tree[function].where, {name, types.text()});
    function = context.older_overload[function.index];
  }
}

// Lists the likeliest: those that agree with the most arguments, a type's shape counting half.
void list_builtin_overloads(Context& context, const Expr& call, NameId name) {
  const Tree& tree = context.tree;
  const auto score = [&](const BuiltinOverload& overload) {
    if (!overload.availability.covers(context.shader.version, context.shader.stage)) return -1;
    int points = 0;
    ExprId argument = call.first;
    uint32_t at = 0;
    for (; argument && at < overload.parameters.size(); argument = tree[argument].next, ++at) {
      const TypeId wanted = overload.parameters[at];
      points += (wanted == tree[argument].type ? 1 : 0) + (tree[wanted].rows == tree.type_of(argument).rows ? 1 : 0);
    }
    return points + (!argument && at == overload.parameters.size() ? 10 : 0);
  };
  int best = 0;
  for (const BuiltinOverload& overload : overloads_named(name)) best = std::max(best, score(overload));
  uint32_t listed = 0;
  for (int points = best; points >= std::max(best - 1, 0); --points) {
    for (const BuiltinOverload& overload : overloads_named(name)) {
      if (score(overload) != points || ++listed > kMostListedOverloads / 2) continue;
      TypeList types(tree);
      for (uint32_t at = 0; at < overload.parameters.size(); ++at) types.add(overload.parameters[at]);
      context.report(Diag::NoteOverload, {}, {name, types.text()});
    }
  }
}

}  // namespace

TypeId report_unknown_name(Context& context, NameId name, Location where, Wanted wanted) {
  if (context.diagnostics.is_full()) return {};
  const Reach reach = reach_of(context, name, wanted);
  if (reach.in_this_version) {
    context.report(Diag::WrongStage, where, {name, context.shader.stage == Stage::Vertex ? "fragment" : "vertex"});
  } else if (kHasDesktop && context.is_desktop && desktop::explain_absence(context, name, where, wanted)) {
    // The name is in a later version, or in the other profile.
  } else if (reach.in_es && !context.is_desktop) {
    context.report(context.has(Trait::NeedsWebGL2) ? Diag::OnlyInEs100 : Diag::NeedsEs300, where, {name});
    suggest_counterpart(context, name, where);
  } else {
    context.report(wanted == Wanted::Type ? Diag::UnknownType : Diag::UndeclaredIdentifier, where, {name});
    const bool is_explained = (wanted == Wanted::Value && explain_ended_scope(context, name)) ||
                              explain_declaration_below(context, name, wanted) ||
                              (wanted != Wanted::Value && suggest_glsl_name(context, name, where));
    if (!is_explained && reach.in_desktop && !context.is_desktop) {
      context.report(Diag::NoteDesktopSpec, where, {name});
    } else if (!is_explained) {
      suggest_spelling(context, name, where, wanted);
    }
  }
  // A variable's name may also be a built-in function's, which later calls still need.
  if (wanted == Wanted::Function || word(name).overload_count == 0)
    context.scopes.bind(name, {.kind = Symbol::Kind::Unknown});
  return {};
}

TypeId report_unknown_field(Context& context, const Expr& member, TypeId type) {
  if (context.diagnostics.is_full()) return {};
  context.report(Diag::UnknownField, member.where, {type, member.name()});
  const Struct& structure = context.tree.types.struct_of(type);
  NearestName nearest(context, member.name());
  for (uint32_t at = 0; at < std::min<size_t>(structure.field_count, kMostComparedNames); ++at) {
    nearest.offer(context.tree[structure.field(at)].name);
  }
  nearest.report(context, member.where);
  return {};
}

TypeId report_no_overload(Context& context, const Expr& call, NameId name) {
  const bool is_users = context.scopes[name].kind == Symbol::Kind::Function;
  const bool is_builtin = reach_of(context, overloads_named(name)).here;
  if (!is_users && !is_builtin) return report_unknown_name(context, name, call.where, Wanted::Function);
  if (context.diagnostics.is_full()) return {};

  TypeList types(context.tree);
  for (const ExprId argument : context.tree.chain(call.first)) types.add(context.tree[argument].type);
  context.report(Diag::NoMatchingOverload, call.where, {name, types.text()});
  if (is_users) list_user_overloads(context, name);
  explain_declaration_below(context, name, Wanted::Function);
  if (is_builtin) list_builtin_overloads(context, call, name);
  for (const ExprId argument : context.tree.chain(call.first)) {
    if (context.tree[argument].type == kInt && context.tree[argument].kind == ExprKind::Constant && is_builtin) {
      suggest_conversion(context, argument, kFloat);
      break;
    }
  }
  return {};
}

}  // namespace glvet

#pragma once

#include <array>
#include <forward_list>
#include <string>
#include <utility>
#include <vector>

#include "builtins.h"
#include "environment.h"
#include "flaw.h"
#include "tree.h"

namespace glvet {

// One shader's tree, and what is true of it as a whole.
struct Shader {
  void reset(Stage new_stage, const Environment& new_environment);

  bool has(Trait trait) const { return glvet::has(version, trait); }

  // A built-in's variable; none unless the source mentions it or a pass has asked for it.
  VariableId builtin(BuiltinVariable which) const { return builtins[static_cast<size_t>(which)]; }
  // The variable for a row of the built-ins' table, made on first use.
  VariableId instantiate(const BuiltinVariableInfo& row);
  // Makes a built-in's variable by name, for a pass. It must exist in this stage and version.
  VariableId instantiate(NameId name);
  TypeId depth_range_type();
  // Interns a name that is not in the source.
  NameId make_name(std::string spelling);
  // The expression for an array's length; none unless that depends on one of Environment::kept_limits.
  ExprId length_formula(TypeId array) const {
    for (const auto& [type, formula] : length_formulas) {
      if (type == array) return formula;
    }
    return {};
  }

  Tree tree{kKnownNames};
  const Environment* environment = nullptr;
  Stage stage{};
  Version version{};
  ExtensionSet extensions;     // those that a directive enabled at any point
  bool invariant_all = false;  // #pragma STDGL invariant(all)
  uint32_t view_count = 0;     // layout(num_views = N) in;
  DepthLayout depth_layout{};

  // What shipping must know of the source.
  ExtensionSet named_extensions;  // by a directive, even if the page has not enabled them
  ExtensionSet required_extensions;
  LimitSet named_limits;  // by their `gl_Max` constants
  std::array<Precision, kKeywordTypeCount>
      default_precisions{};  // the last global statement's, or a higher local one's
  std::vector<std::pair<TypeId, ExprId>> length_formulas;

  // Of desktop GLSL.
  bool is_from_desktop = false;  // even after `version` has changed for a target
  bool origin_upper_left = false;
  Flaw flaw{};
  Location flaw_where{};
  uint32_t early_function_count = 0;  // how many of the first functions are printed ahead of the globals

  // In the order of their declarations: the interface, plain globals and constant aggregates, used or not.
  std::vector<VariableId> globals;
  // The functions that `main` reaches, each after all that it calls; `main` is last.
  std::vector<FunctionId> functions;
  std::array<VariableId, static_cast<size_t>(BuiltinVariable::Count)> builtins{};

 private:
  TypeId depth_range_type_{};
  std::forward_list<std::string> spellings_;
};

// Proof that the validator accepted a shader. It is good until that validator's next compilation.
class ValidShader {
 public:
  Shader& operator*() const { return *shader_; }
  Shader* operator->() const { return shader_; }

 private:
  friend class Validator;
  explicit ValidShader(Shader& shader) : shader_(&shader) {}

  Shader* shader_;
};

}  // namespace glvet

#pragma once

#include <vector>

#include "effects.h"
#include "shader.h"
#include "translate_options.h"
#include "typing.h"

namespace glvet {

// How a shader uses its variables and functions at one moment. It doesn't know those that are added later.
class Usage {
 public:
  struct OfVariable {
    uint32_t mentions = 0;  // writes included
    uint32_t writes = 0;    // its initialiser is not one
  };
  struct OfFunction {
    uint32_t calls = 0;
    bool is_pure = true;  // a call gives a result and changes nothing: not even what is left of the loop budget
  };

  Usage(const Shader& shader, const TranslateOptions& options);

  OfVariable& operator[](VariableId id) { return variables_[id.index]; }
  const OfVariable& operator[](VariableId id) const { return variables_[id.index]; }
  const OfFunction& operator[](FunctionId id) const { return functions_[id.index]; }

  // Leaving its operands aside. Unlike has_own_effect(), it is false for a call of a pure function.
  bool changes_state(const Expr& expr) const {
    return expr.kind == ExprKind::Call ? !functions_[expr.payload].is_pure : has_own_effect(expr);
  }
  bool is_inert(ExprId id) const { return !changes_state(tree_[id]) && has_inert_operands(id); }
  bool has_inert_operands(ExprId id) const;

 private:
  void count(ExprId id);

  const Tree& tree_;
  std::vector<OfVariable> variables_;
  std::vector<OfFunction> functions_;
};

}  // namespace glvet

// Functions for what Direct3D defines and GLSL leaves undefined.
#pragma once

#include "d3d9/syntax.h"
#include "enum_set.h"

namespace glvet::d3d9 {

// Each takes and gives floats. One calls only those before it.
enum class Helper : uint8_t {
  Rcp,       // 1 / x, or the largest float at zero
  Rsq,       // 1 / sqrt(|x|), or the largest float at zero
  Log,       // log2(|x|), or the lowest float at zero
  Pow,       // |x| to the power y
  Quotient,  // x / y, or 1 if y is zero
};

class Helpers {
 public:
  explicit Helpers(Syntax& syntax) : syntax_(syntax) {}

  ExprId callee(Helper helper);
  // Adds those that were called to the globals.
  void define();

 private:
  NameId name_of(Helper helper);
  ExprId result_of(Helper helper, NameId x, NameId y);

  Syntax& syntax_;
  EnumSet<Helper> used_;
};

}  // namespace glvet::d3d9

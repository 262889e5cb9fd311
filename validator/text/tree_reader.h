// The second front end: the text form of docs/tree.md. It builds the parser's syntax nodes from the preprocessor's
// tokens, so the checker and the rules judge them as they do GLSL.
#pragma once

#include <vector>

#include "check/context.h"
#include "preprocess/preprocessor.h"
#include "syntax/parser.h"

namespace glvet {

// The type that the text gives an expression.
struct TypeClaim {
  ExprId expr;
  Location where;
  TypeId keyword;    // or else
  NameId structure;  // with its tag
  uint32_t length;   // 0 if it is no array
};

Parsed read_tree(Preprocessor& preprocessor, Context& context, std::vector<TypeClaim>& claims);

// For a shader that the rules accepted. Compares the claims with the checker's types, takes the tags off the names,
// and puts the functions in the text's order.
void finish_tree(Context& context, const std::vector<TypeClaim>& claims);

}  // namespace glvet

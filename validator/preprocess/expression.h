#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "expander.h"
#include "token.h"
#include "workspace.h"

namespace glvet {

// Evaluates the integer expressions of `#if`, `#elif` and `#line`, without recursion.
class ExpressionEvaluator {
 public:
  enum class Use : uint8_t { Condition, LineNumber };

  ExpressionEvaluator(Workspace& workspace, Expander& input) : workspace_(workspace), input_(input) {}

  // Starts at `token`, and leaves there the first one that is not part of the expression. None after an error.
  std::optional<int32_t> evaluate(Token& token, Use use);

 private:
  // An operator or a parenthesis that waits for its right operand.
  struct Pending {
    Token token;
    int32_t left;
    uint8_t precedence;
    bool short_circuits;
  };

  bool push(const Pending& pending);
  std::optional<int32_t> read_operand(Token& token, Use use);
  std::optional<int32_t> value_of(Token token, Use use);
  std::optional<int32_t> reduce(int32_t value, uint8_t precedence);
  std::nullopt_t refuse(Diag kind, Token token, DiagArgs args = {});

  Workspace& workspace_;
  Expander& input_;
  std::vector<Pending> stack_;
  uint32_t short_circuits_ = 0;  // how many on the stack make the current operand irrelevant
};

}  // namespace glvet

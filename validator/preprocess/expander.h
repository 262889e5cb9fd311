#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "token.h"
#include "workspace.h"

namespace glvet {

class DirectiveReader;

// Replaces macros in a stream of tokens. Calls nest a thousand deep in arguments, so its stacks are explicit.
class Expander {
 public:
  // Reads code from `reader`; or, with none, the rest of a directive from the lexer.
  Expander(Workspace& workspace, DirectiveReader* reader) : workspace_(workspace), reader_(reader) {}
  // Forgets everything. `defined` is an operator only in a condition.
  void reset(bool in_condition);
  // Drops what has not been read, so that its macros can be used again.
  void abandon();

  Token next() { return expand(read()); }
  // The same, where the caller has taken `first` from the input itself, which it may while this is idle.
  Token expand(Token first);
  // Closes the expansions that have been read to their end. True if that leaves it idle.
  bool settle() {
    while (!contexts_.empty() && contexts_.back().at == contexts_.back().end) pop_context();
    return contexts_.empty() && !lookahead_;
  }

 private:
  // Tokens of `scratch_` that are being read: a macro's expansion or, with no macro, an argument.
  struct Context {
    MacroId macro{};
    uint32_t at = 0;
    uint32_t end = 0;
    uint32_t outer_pending = 0;
    uint32_t line_anchor = 0;
  };

  // A call whose arguments are being expanded.
  struct Call {
    MacroId macro{};
    Location where{};
    uint32_t line_anchor = 0;
    uint32_t first_argument = 0;  // in `arguments_`
    uint32_t next_argument = 0;
    uint32_t first_output = 0;  // in `outputs_`
    uint32_t first_held = 0;    // in `held_`
    uint32_t outer_pending = 0;
  };

  // A macro's argument, which lies in `scratch_` until it is expanded, then in `outputs_`.
  struct Argument {
    uint32_t begin;
    uint32_t end;
  };

  Token read();
  Token read_input();
  bool take_left_paren();
  void pop_context();
  uint32_t line_anchor(Token token) const;

  bool replace(Token& token);
  Token evaluate_defined();
  Token predefined_value(const Macro& macro, Token name) const;
  void begin_call(MacroId id, Token name);
  bool collect_arguments(Call& call);
  bool has_right_argument_count(const Call& call);
  void end_argument();
  void continue_call();
  void release_held(const Call& call);
  void release(const Call& call);
  void check_size(uint32_t pending_tokens, const Call& call);
  void push_expansion(const Call& call);
  // desktop/pasting.cpp. Each is false after an error.
  bool copy_pasting(const Call& call, uint32_t expansion);
  bool paste(Token& left, Token right, uint32_t expansion);

  Workspace& workspace_;
  DirectiveReader* reader_;
  bool in_condition_ = false;
  bool collecting_ = false;
  uint32_t pending_ = 0;  // tokens in the expansions opened since the innermost argument began
  std::optional<Token> lookahead_;
  std::vector<Context> contexts_;
  std::vector<Call> calls_;
  std::vector<Argument> arguments_;
  std::vector<MacroId> held_;  // macros that ended amid a call's arguments, and stay disabled until those are expanded
  std::vector<Token> scratch_;
  std::vector<Token> outputs_;
};

}  // namespace glvet

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "directives.h"
#include "environment.h"
#include "expander.h"
#include "expression.h"
#include "token.h"
#include "workspace.h"

namespace glvet {

// Obeys the directives, and gives the tokens of the code that they leave active.
class DirectiveReader {
 public:
  explicit DirectiveReader(Workspace& workspace) : workspace_(workspace) {}

  // Reads `#version`, if the source starts with it, and defines the first macros.
  void start(std::string_view source, Stage stage, const Environment& environment);

  Token next() { return code_from(workspace_.lexer.next()); }
  // The same, where the caller has taken `token` from the lexer itself, which it may after the first of the code.
  Token code_from(Token token);

  const Directives& directives() const { return directives_; }
  // The well-formed `#version`, `#extension` and `#pragma` lines so far, each from its name through its end.
  std::span<const Token> settings() const { return settings_; }

 private:
  // An open `#if`.
  struct Conditional {
    Token directive;
    Location else_at;
    bool is_nested_in_inactive;
    bool is_active;
    bool has_been_active;
  };

  // directive_reader.cpp
  void load(std::string_view source);
  void refuse_early_ends();
  void read_leading_version();
  void predefine_macros();
  void define_host_macros();
  void read_directive();
  void obey(Token name);
  std::span<const Token> read_line();
  bool expect_end(Token token, Token directive);
  bool expect_macro_name(Token token);
  void read_define();
  void read_undef(Token directive);
  void read_error(Token directive);
  void read_line_number(Token directive);
  void check_line_overflow(uint32_t position, int32_t lines_after);
  void finish();

  // conditionals.cpp
  bool is_skipping() const { return !conditionals_.empty() && !conditionals_.back().is_active; }
  bool obey_conditional(Token directive);
  void read_if(Token directive);
  void read_alternative(Token directive);
  void read_endif(Token directive);
  bool has_open_conditional(Token directive);
  bool read_condition(Token directive);
  bool read_defined_test(Token directive);

  // settings.cpp
  void read_version(Token directive);
  void read_extension(Token directive);
  void check_extension_placement(Token directive, ExtensionBehavior behavior);
  void set_all_extensions(Token name, ExtensionBehavior behavior);
  void set_extension(Token name, ExtensionBehavior behavior, bool required);
  bool is_available(const ExtensionInfo& extension) const;
  void read_pragma(Token directive);
  void keep_setting(Token directive);

  void report(Diag kind, Token token, DiagArgs args = {}) const { workspace_.report(kind, token.where, args); }

  Workspace& workspace_;
  Expander expander_{workspace_, nullptr};
  ExpressionEvaluator evaluator_{workspace_, expander_};
  const Environment* environment_ = nullptr;
  Stage stage_{};
  Directives directives_;
  Location first_code_{};
  Location large_line_number_{};  // the `#line` in force, if the lines after it could count past 32 bits
  std::vector<Conditional> conditionals_;
  std::vector<Token> line_;
  std::vector<Token> settings_;
  std::vector<uint32_t> host_macro_starts_;
};

}  // namespace glvet

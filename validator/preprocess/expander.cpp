#include "expander.h"

#include <utility>

#include "directive_reader.h"
#include "known_names.h"

namespace glvet {
namespace {

template <typename T>
uint32_t size_of(const std::vector<T>& items) {
  return static_cast<uint32_t>(items.size());
}

}  // namespace

void Expander::reset(bool in_condition) {
  in_condition_ = in_condition;
  pending_ = 0;
  lookahead_.reset();
  contexts_.clear();
  calls_.clear();
  arguments_.clear();
  held_.clear();
  outputs_.clear();
}

void Expander::abandon() {
  while (!contexts_.empty()) pop_context();
  for (const MacroId held : held_) workspace_.macros[held].disabled = false;
  reset(in_condition_);
}

Token Expander::expand(Token first) {
  for (Token token = first;; token = read()) {
    if (token.kind == TokenKind::Identifier && replace(token)) continue;
    if (calls_.empty()) return token;
    if (workspace_.halted()) {
      abandon();
    } else if (token.kind == TokenKind::End) {
      end_argument();
    } else {
      outputs_.push_back(token);
      check_size(size_of(outputs_) - calls_.back().first_output + calls_.back().outer_pending, calls_.back());
    }
  }
}

// Gives End at the end of an argument, which is expanded as if nothing followed it.
Token Expander::read() {
  while (!contexts_.empty()) {
    Context& context = contexts_.back();
    if (context.at != context.end) return scratch_[context.at++];
    if (!context.macro) return {TokenKind::End, {}, 0};
    pop_context();
  }
  return read_input();
}

Token Expander::read_input() {
  if (!lookahead_) return reader_ != nullptr ? reader_->next() : workspace_.lexer.next();
  const Token token = *lookahead_;
  lookahead_.reset();
  return token;
}

bool Expander::take_left_paren() {
  const Token token = read();
  if (token.kind == TokenKind::LeftParen) return true;
  if (contexts_.empty()) {
    lookahead_ = token;
  } else if (token.kind != TokenKind::End) {
    --contexts_.back().at;
  }
  return false;
}

void Expander::pop_context() {
  const Context context = contexts_.back();
  contexts_.pop_back();
  pending_ = context.outer_pending;
  if (!context.macro) return;
  if (collecting_) {
    held_.push_back(context.macro);
  } else {
    workspace_.macros[context.macro].disabled = false;
  }
}

// The position whose line the token just read is on. All of an expansion counts as being where its call ends.
uint32_t Expander::line_anchor(Token token) const {
  if (!contexts_.empty() && contexts_.back().macro) return contexts_.back().line_anchor;
  const SourceMap::Expansion* expansion = workspace_.sources.expansion_of(token.where);
  if (expansion != nullptr) return expansion->line_anchor;
  const size_t length = token.kind == TokenKind::Identifier ? workspace_.names[token.name()].size() : 1;
  return workspace_.sources.position_of(token.where) + static_cast<uint32_t>(length);
}

// True if the token is gone, and what stands for it is to be read. Otherwise it may have been changed in place.
bool Expander::replace(Token& token) {
  const MacroId id = workspace_.macros.find(token.name());
  if (!id) {
    const bool is_from_macro = !contexts_.empty() && contexts_.back().macro;
    if (in_condition_ && token.name() == known_name("defined") && (!is_from_macro || workspace_.is_desktop))
      token = evaluate_defined();
    return false;
  }
  Macro& macro = workspace_.macros[id];
  if (macro.disabled) {
    token.kind = TokenKind::Unexpandable;
    return false;
  }
  if (macro.kind == MacroKind::Predefined) {
    workspace_.macros.test(token.name());
    token = predefined_value(macro, token);
    return false;
  }
  if (macro.kind == MacroKind::Object) {
    push_expansion({.macro = id, .where = token.where, .line_anchor = line_anchor(token)});
    return true;
  }
  const bool was_invoked = std::exchange(macro.invoked, true);
  const bool is_call = take_left_paren();
  if (is_call) begin_call(id, token);
  macro.invoked = was_invoked;
  return is_call;
}

// After a mistake it gives a BadNumber with no place, which the evaluator refuses in silence.
Token Expander::evaluate_defined() {
  const auto refuse = [&](Diag kind, Token token) {
    workspace_.report(kind, token.where);
    return token.kind == TokenKind::Newline ? Token{TokenKind::Newline, {}, 0} : Token{TokenKind::BadNumber, {}, 0};
  };
  const bool has_paren = take_left_paren();
  const Token name = read();
  if (name.kind != TokenKind::Identifier && name.kind != TokenKind::Unexpandable) {
    return refuse(Diag::ExpectedMacroName, name);
  }
  if (has_paren) {
    const Token closing = read();
    if (closing.kind != TokenKind::RightParen) return refuse(Diag::ExpectedDirectiveParen, closing);
  }
  return {TokenKind::IntLiteral, name.where, workspace_.macros.test(name.name()) ? 1U : 0U};
}

Token Expander::predefined_value(const Macro& macro, Token name) const {
  int64_t value = macro.value;
  if (macro.name == known_name("__LINE__")) value = workspace_.sources.log_line_at(line_anchor(name));
  if (macro.name == known_name("__FILE__")) value = workspace_.sources.log_file_at(line_anchor(name));
  return {TokenKind::IntLiteral, name.where, static_cast<uint32_t>(value)};
}

void Expander::begin_call(MacroId id, Token name) {
  Call call{.macro = id,
            .where = name.where,
            .first_argument = size_of(arguments_),
            .next_argument = size_of(arguments_),
            .first_output = size_of(outputs_),
            .first_held = size_of(held_)};
  if (contexts_.empty()) scratch_.clear();
  collecting_ = true;
  const bool is_closed = collect_arguments(call);
  collecting_ = false;
  if (calls_.size() == kMaxMacroCallDepth && workspace_.macros[id].parameter_count > 0) {
    workspace_.halt(Diag::MacroCallsTooDeep, call.where, kMaxMacroCallDepth);
  }
  if (!is_closed || !has_right_argument_count(call)) {
    // Code with a hole in it would only give further errors.
    if (reader_ != nullptr) workspace_.halt();
    release(call);
    return;
  }
  call.outer_pending = pending_;
  calls_.push_back(call);
  continue_call();
}

bool Expander::collect_arguments(Call& call) {
  arguments_.push_back({size_of(scratch_), 0});
  for (uint32_t depth = 0; workspace_.spend(1, call.where);) {
    const Token token = read();
    if (token.kind == TokenKind::End) {
      workspace_.report(Diag::UnterminatedMacroCall, call.where, {workspace_.macros[call.macro].name});
      break;
    }
    if (depth == 0 && (token.kind == TokenKind::Comma || token.kind == TokenKind::RightParen)) {
      arguments_.back().end = size_of(scratch_);
      if (token.kind == TokenKind::RightParen) {
        call.line_anchor = line_anchor(token);
        return true;
      }
      arguments_.push_back({size_of(scratch_), 0});
      continue;
    }
    if (token.kind == TokenKind::LeftParen) ++depth;
    if (token.kind == TokenKind::RightParen) --depth;
    scratch_.push_back(token);
  }
  return false;
}

bool Expander::has_right_argument_count(const Call& call) {
  const Macro& macro = workspace_.macros[call.macro];
  const bool is_empty = size_of(arguments_) == call.first_argument + 1 && arguments_.back().begin == size_of(scratch_);
  if (is_empty && macro.parameter_count == 0) arguments_.pop_back();
  const uint32_t count = size_of(arguments_) - call.first_argument;
  if (count == macro.parameter_count) return true;
  workspace_.report(Diag::MacroArgumentCount, call.where,
                    {macro.name, int64_t{macro.parameter_count}, int64_t{is_empty ? 0 : count}});
  workspace_.report(Diag::MacroDefinedHere, macro.where, {macro.name});
  return false;
}

void Expander::end_argument() {
  pop_context();
  arguments_[calls_.back().next_argument++].end = size_of(outputs_);
  continue_call();
}

// Starts on the innermost call's next argument or, after the last, on its expansion.
void Expander::continue_call() {
  const Call call = calls_.back();
  if (call.next_argument == arguments_.size()) {
    calls_.pop_back();
    release_held(call);
    push_expansion(call);
    release(call);
    return;
  }
  Argument& argument = arguments_[call.next_argument];
  contexts_.push_back({.at = argument.begin, .end = argument.end, .outer_pending = pending_});
  argument.begin = size_of(outputs_);
  pending_ = 0;
}

void Expander::release_held(const Call& call) {
  for (; held_.size() > call.first_held; held_.pop_back()) workspace_.macros[held_.back()].disabled = false;
}

void Expander::release(const Call& call) {
  release_held(call);
  arguments_.resize(call.first_argument);
  outputs_.resize(call.first_output);
}

void Expander::check_size(uint32_t pending_tokens, const Call& call) {
  if (pending_tokens > kMaxPendingTokens) workspace_.halt(Diag::MacroCallTooLarge, call.where, kMaxPendingTokens);
}

void Expander::push_expansion(const Call& call) {
  Macro& macro = workspace_.macros[call.macro];
  if (!workspace_.spend(macro.body_size + 1, call.where) || macro.body_size == 0) return;
  if (contexts_.empty()) scratch_.clear();
  const uint32_t expansion = workspace_.sources.add_expansion(macro.name, call.where, call.line_anchor);
  const uint32_t begin = size_of(scratch_);
  if (kHasDesktop && macro.pastes && !copy_pasting(call, expansion)) return;
  for (const Token token : macro.pastes ? std::span<const Token>() : workspace_.macros.body(macro)) {
    if (macro.kind == MacroKind::Function && size_of(scratch_) != begin) {
      check_size(size_of(scratch_) - begin + pending_, call);
    }
    if (token.kind != TokenKind::Parameter) {
      scratch_.push_back({token.kind, workspace_.sources.add_expanded_token(token.where, expansion), token.value});
      continue;
    }
    const Argument argument = arguments_[call.first_argument + token.value];
    if (!workspace_.spend(argument.end - argument.begin, call.where)) return;
    scratch_.insert(scratch_.end(), outputs_.begin() + argument.begin, outputs_.begin() + argument.end);
  }
  macro.disabled = true;
  contexts_.push_back({call.macro, begin, size_of(scratch_), pending_, call.line_anchor});
  pending_ += size_of(scratch_) - begin;
}

}  // namespace glvet

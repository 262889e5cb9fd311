#include "directive_reader.h"

#include <string>

#include "desktop/directives.h"
#include "known_names.h"

namespace glvet {

void DirectiveReader::start(std::string_view source, Stage stage, const Environment& environment) {
  environment_ = &environment;
  stage_ = stage;
  directives_.reset();
  first_code_ = {};
  large_line_number_ = {};
  conditionals_.clear();
  settings_.clear();
  workspace_.is_desktop = kHasDesktop && environment.spec == Spec::Desktop;
  if (workspace_.is_desktop) directives_.version = first_desktop_language(Trait::Desktop).version;
  workspace_.macros.reset(workspace_.is_desktop);
  workspace_.work = workspace_.pasted_bytes = 0;

  const uint32_t max_length = environment.spec == Spec::WebGL1 ? kMaxTokenLengthWebGL1 : kMaxTokenLengthWebGL2;
  workspace_.lexer.reset(environment.language_rules_only ? UINT32_MAX : max_length);
  load(source);
  refuse_early_ends();
  read_leading_version();
  predefine_macros();
  define_host_macros();
}

void DirectiveReader::load(std::string_view source) {
  uint64_t size = source.size();
  for (const MacroDefinition& macro : environment_->macros) size += macro.name.size() + macro.replacement.size() + 2;
  const bool fits = size <= kMaxSourceBytes;
  workspace_.sources.reset(fits ? source : "");
  host_macro_starts_.clear();
  if (fits) {
    for (const MacroDefinition& macro : environment_->macros) {
      host_macro_starts_.push_back(workspace_.sources.append(macro.name + ' ' + macro.replacement));
    }
  }
  if (workspace_.is_desktop) workspace_.sources.make_room(kMaxPastedBytes);
  workspace_.lexer.start(0, workspace_.sources.source_size());
  if (!fits) workspace_.halt(Diag::SourceTooLarge, {}, kMaxSourceBytes);
}

// Browsers silently end the text at either of these, even in a comment.
void DirectiveReader::refuse_early_ends() {
  const size_t nul = workspace_.sources.text().find('\0');
  if (nul < workspace_.sources.source_size()) {
    workspace_.report(Diag::NulCharacter, SourceMap::at(static_cast<uint32_t>(nul)));
    workspace_.halt();
  }
  if (const Location backslash = workspace_.sources.backslash_after_splice(); backslash && !workspace_.is_desktop) {
    workspace_.report(Diag::BackslashAfterContinuation, backslash);
    workspace_.halt();
  }
}

void DirectiveReader::read_leading_version() {
  Lexer& lexer = workspace_.lexer;
  lexer.set_in_directive(false);
  if (lexer.next().kind == TokenKind::Hash) {
    lexer.set_in_directive(true);
    const Token name = lexer.next();
    if (name.kind == TokenKind::Identifier && name.name() == known_name("version")) {
      read_version(name);
      return;
    }
  }
  lexer.start(0, workspace_.sources.source_size());
}

void DirectiveReader::predefine_macros() {
  MacroTable& macros = workspace_.macros;
  macros.predefine(known_name("__LINE__"), 0);
  macros.predefine(known_name("__FILE__"), 0);
  macros.predefine(known_name("__VERSION__"), info(directives_.version).number);
  if (kHasDesktop && workspace_.is_desktop) return desktop::start_directives(workspace_, directives_);
  macros.predefine(known_name("GL_ES"), 1);
  if (!environment_->lacks_fragment_highp) macros.predefine(known_name("GL_FRAGMENT_PRECISION_HIGH"), 1);
  for (const ExtensionInfo& extension : kExtensions) {
    if (is_available(extension)) macros.predefine(workspace_.names.intern(extension.directive), 1);
  }
}

// Each of the host's macros is read like the rest of a `#define` line, so a name may have parameters.
void DirectiveReader::define_host_macros() {
  Lexer& lexer = workspace_.lexer;
  const uint32_t resume = lexer.position();
  lexer.set_in_directive(true);
  for (size_t index = 0; index < host_macro_starts_.size() && !workspace_.halted(); ++index) {
    const MacroDefinition& macro = environment_->macros[index];
    const uint32_t begin = host_macro_starts_[index];
    lexer.start(begin, begin + static_cast<uint32_t>(macro.name.size() + 1 + macro.replacement.size()));
    const std::span<const Token> line = read_line();
    const std::string_view name = std::string_view(macro.name).substr(0, macro.name.find('('));
    if (line.front().kind == TokenKind::Identifier && workspace_.names[line.front().name()] == name &&
        line.back().kind == TokenKind::End) {
      workspace_.macros.define(line);
    } else {
      workspace_.report(Diag::InvalidHostMacro, {}, {macro.name});
    }
  }
  lexer.set_in_directive(false);
  lexer.start(resume, workspace_.sources.source_size());
}

Token DirectiveReader::code_from(Token token) {
  while (token.kind == TokenKind::Hash) {
    read_directive();
    if (workspace_.diagnostics.is_full()) workspace_.halt();
    if (is_skipping()) workspace_.lexer.skip_to_directive();
    token = workspace_.lexer.next();
  }
  if (token.kind == TokenKind::End) finish();
  if (!first_code_) first_code_ = token.where;
  return token;
}

void DirectiveReader::finish() {
  if (!conditionals_.empty()) report(Diag::UnterminatedConditional, conditionals_.back().directive);
  conditionals_.clear();
  check_line_overflow(workspace_.sources.source_size(), 1);  // browsers count a line after the last
}

void DirectiveReader::read_directive() {
  Lexer& lexer = workspace_.lexer;
  lexer.set_in_directive(true);
  const Token name = lexer.next();
  if (!ends_line(name) && !obey_conditional(name) && !is_skipping()) obey(name);
  if (!lexer.is_at_line_start()) lexer.skip_line();
  lexer.set_in_directive(false);
}

void DirectiveReader::obey(Token name) {
  switch (name.kind == TokenKind::Identifier ? name.value : 0) {
    case known_name("define").index: return read_define();
    case known_name("undef").index: return read_undef(name);
    case known_name("error").index: return read_error(name);
    case known_name("line").index: return read_line_number(name);
    case known_name("pragma").index: return read_pragma(name);
    case known_name("extension").index: return read_extension(name);
    case known_name("version").index: return report(Diag::VersionNotFirst, name);
    default: return report(Diag::UnknownDirective, name, {workspace_.sources.spelling(name.where)});
  }
}

// Through its Newline or End. Good until the next line is read.
std::span<const Token> DirectiveReader::read_line() {
  line_.clear();
  do {
    line_.push_back(workspace_.lexer.next());
    workspace_.spend(1, line_.back().where);
  } while (!ends_line(line_.back()));
  return line_;
}

bool DirectiveReader::expect_end(Token token, Token directive) {
  if (!ends_line(token) && token.where) report(Diag::ExtraDirectiveTokens, token, {directive.name()});
  return ends_line(token) && token.where;
}

bool DirectiveReader::expect_macro_name(Token token) {
  if (token.kind != TokenKind::Identifier) report(Diag::ExpectedMacroName, token);
  return token.kind == TokenKind::Identifier;
}

void DirectiveReader::read_define() {
  const std::span<const Token> line = read_line();
  if (expect_macro_name(line.front()) && !workspace_.halted()) workspace_.macros.define(line);
}

void DirectiveReader::read_undef(Token directive) {
  const Token name = workspace_.lexer.next();
  if (!expect_macro_name(name)) return;
  workspace_.macros.undefine(name);
  expect_end(workspace_.lexer.next(), directive);
}

void DirectiveReader::read_error(Token directive) {
  const std::span<const Token> line = read_line();
  std::string_view text;
  if (line.size() > 1) {
    const std::string_view last = workspace_.sources.spelling(line[line.size() - 2].where);
    text = {workspace_.sources.spelling(line.front().where).data(), last.data() + last.size()};
  }
  report(Diag::ErrorDirective, directive, {text});
}

void DirectiveReader::read_line_number(Token directive) {
  constexpr auto kUse = ExpressionEvaluator::Use::LineNumber;
  SourceMap& sources = workspace_.sources;
  expander_.reset(false);
  Token token = expander_.next();
  const std::optional<int32_t> line = evaluator_.evaluate(token, kUse);
  std::optional<int32_t> file = sources.log_file_at(sources.position_of(directive.where));
  if (line && !ends_line(token)) file = evaluator_.evaluate(token, kUse);
  expander_.abandon();
  if (!line || !file || !expect_end(token, directive)) return;

  const uint32_t position = workspace_.lexer.position();
  check_line_overflow(position, 0);
  sources.renumber(position, *line, *file);
  if (int64_t{*line} + kMaxSourceBytes > INT32_MAX) large_line_number_ = directive.where;
}

void DirectiveReader::check_line_overflow(uint32_t position, int32_t lines_after) {
  if (large_line_number_ && workspace_.sources.log_line_at(position) + lines_after > INT32_MAX) {
    workspace_.report(Diag::LineNumberTooLarge, large_line_number_);
  }
  large_line_number_ = {};
}

}  // namespace glvet

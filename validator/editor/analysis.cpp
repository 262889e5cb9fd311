// The validator's calls for editors.
#include <algorithm>
#include <iterator>
#include <span>
#include <tuple>

#include "editor/builtin_list.h"
#include "editor/macro_mentions.h"
#include "editor/recorder.h"
#include "editor/recovery.h"
#include "stages.h"

namespace glvet {
namespace editor {
namespace {

// An error or a warning, and its notes.
using Finding = std::span<const Diagnostic>;

std::vector<Finding> findings_in(std::span<const Diagnostic> diagnostics) {
  std::vector<Finding> findings;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic_severity(diagnostic.kind) != Severity::Note) findings.emplace_back(&diagnostic, 0);
    findings.back() = {findings.back().data(), findings.back().size() + 1};
  }
  return findings;
}

std::vector<Token> all_tokens(Preprocessor& preprocessor) {
  std::vector<Token> tokens{preprocessor.next()};
  while (tokens.back().kind != TokenKind::End) tokens.push_back(preprocessor.next());
  return tokens;
}

// Whether the checker may have found this only because tokens were dropped or made up.
bool follows_from_mending(const Diagnostic& diagnostic, const Recovered& recovered, const Tree& tree) {
  const auto was_dropped = [&](std::string_view name) {
    return std::ranges::any_of(recovered.dropped, [&](NameId id) { return tree[id] == name; });
  };
  const uint32_t offset = diagnostic.range.offset;
  for (const auto& [first, last] : recovered.damaged) {
    if (diagnostic.range.line != 0 && offset >= first && offset <= last) return true;
  }
  switch (diagnostic.kind) {
    case Diag::UndeclaredIdentifier:
    case Diag::UnknownType:
    case Diag::UnknownField:
    case Diag::ArgumentCount:
    case Diag::NoMatchingOverload: return was_dropped(diagnostic.token);
    case Diag::MissingReturn: return was_dropped("return");
    case Diag::MissingPrecision: return was_dropped("precision");
    case Diag::MisplacedJump:
    case Diag::MisplacedLabel:
    case Diag::StatementBeforeLabel:
    case Diag::LabelAtEnd: return !recovered.dropped.empty();
    default: return false;
  }
}

// Merges diagnostics in the order of the source. `read` are the preprocessor's, and `checked` the checker's.
std::vector<Diagnostic> merge(std::span<const Diagnostic> read, Recovered& recovered,
                              std::span<const Diagnostic> checked, const Tree& tree) {
  std::ranges::sort(recovered.dropped, {}, &NameId::index);
  recovered.dropped.erase(std::ranges::unique(recovered.dropped).begin(), recovered.dropped.end());
  // Where the preprocessor has found an error, the tokens are a guess, and it may have stopped early.
  const auto is_guess = [read](const Diagnostic& later) {
    return std::ranges::any_of(read, [&](const Diagnostic& error) {
      return diagnostic_severity(error.kind) == Severity::Error &&
             (error.range.line == later.range.line || later.kind == Diag::UnexpectedEnd);
    });
  };
  std::vector<Finding> findings = findings_in(read);
  for (const Finding finding : findings_in(recovered.errors)) {
    if (!is_guess(finding.front())) findings.push_back(finding);
  }
  for (const Finding finding : findings_in(checked)) {
    if (!is_guess(finding.front()) && !follows_from_mending(finding.front(), recovered, tree))
      findings.push_back(finding);
  }
  std::ranges::sort(findings, {}, [](Finding finding) {
    const Diagnostic& it = finding.front();
    return std::tuple(it.range.line == 0, it.range.offset, it.kind, std::string_view(it.message));
  });
  std::vector<Diagnostic> merged;
  for (const Finding finding : findings) std::ranges::copy(finding, std::back_inserter(merged));
  return merged;
}

}  // namespace
}  // namespace editor

// The verdict comes from the same parse as validate()'s. Only once that has failed are the tokens mended.
Analysis Validator::analyze(std::string_view source, Stage stage, const Environment& environment) {
  Preprocessor& preprocessor = stages_->preprocessor;
  Parser& parser = stages_->parser;
  Context& context = stages_->context;
  // Reading the same text again gives the same Locations and names, so these tokens stay good.
  start(source, stage, environment);
  std::vector<Token> tokens = editor::all_tokens(preprocessor);
  start(source, stage, environment);
  Parsed parsed = parser.parse(preprocessor, shader_, sources_, diagnostics_);

  editor::Recovered recovered;
  std::vector<Diagnostic> read;
  if (!parsed.is_whole) {
    start(source, stage, environment);
    tokens = editor::all_tokens(preprocessor);
    read = diagnostics_.take();
    recovered = editor::recover(tokens, preprocessor, parser, shader_, sources_);
    parsed.externals = recovered.externals;
  }

  editor::SymbolTable table(sources_);
  editor::Recorder recorder(context, tokens, table);
  context.recorder = &recorder;
  judge(source, parsed);
  context.recorder = nullptr;
  editor::list_macros(preprocessor.macros(), shader_.tree, sources_, table);

  Analysis analysis{.is_valid = parsed.is_whole && !diagnostics_.has_errors(),
                    .diagnostics = diagnostics_.take(),
                    .json = table.json(preprocessor.directives())};
  if (!parsed.is_whole) analysis.diagnostics = editor::merge(read, recovered, analysis.diagnostics, shader_.tree);
  return analysis;
}

Analysis Validator::list_builtins(std::string_view source, Stage stage, const Environment& environment) {
  start(source, stage, environment);
  Preprocessor& preprocessor = stages_->preprocessor;
  while (preprocessor.next().kind != TokenKind::End) {
  }
  editor::SymbolTable table(sources_);
  editor::list_builtins(shader_, preprocessor.directives(), table);
  return {.is_valid = true, .diagnostics = {}, .json = table.json(preprocessor.directives())};
}

}  // namespace glvet

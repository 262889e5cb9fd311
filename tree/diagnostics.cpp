#include "diagnostics.h"

#include <algorithm>
#include <array>

#include "assertion.h"

namespace glvet {
namespace {

// Together these keep a log well under a megabyte.
constexpr uint32_t kMaxKept = 100;  // errors, and warnings
constexpr uint32_t kMaxTried = 1000;
constexpr uint32_t kMaxNotes = 32;
constexpr size_t kMaxNoteBytes = 200'000;
constexpr uint32_t kMaxExpansionNotes = 6;
constexpr size_t kMaxNameLength = 80;
constexpr size_t kMaxTextLength = 300;

// The name and the message share a literal, which halves the table's relocations.
constexpr auto kTexts = std::to_array<const char*>({
#define DIAGNOSTIC(id, severity, name, message) name "\0" message,
#include "diagnostics/all.def"
#undef DIAGNOSTIC
});

constexpr auto kSeverities = std::to_array<Severity>({
#define DIAGNOSTIC(id, severity, name, message) Severity::severity,
#include "diagnostics/all.def"
#undef DIAGNOSTIC
});

std::string_view message_pattern(Diag kind) {
  return kTexts[static_cast<size_t>(kind)] + diagnostic_name(kind).size() + 1;
}

void append_escaped(std::string& out, std::string_view text, size_t max_length) {
  constexpr std::string_view kHexDigits = "0123456789ABCDEF";
  const size_t limit = out.size() + max_length;
  for (const char c : text) {
    if (out.size() >= limit) {
      out += "...";
      return;
    }
    if (c >= ' ' && c <= '~') {
      out += c;
    } else {
      const auto byte = static_cast<uint8_t>(c);
      out += {'\\', 'x', kHexDigits[byte >> 4], kHexDigits[byte & 15]};
    }
  }
}

void append_argument(std::string& out, const DiagArg& arg, const Tree* tree) {
  if (const auto* text = std::get_if<std::string_view>(&arg)) {
    append_escaped(out, *text, kMaxTextLength);
  } else if (const auto* number = std::get_if<int64_t>(&arg)) {
    out += std::to_string(*number);
  } else {
    GLVET_ASSERT(tree != nullptr);
    if (const auto* name = std::get_if<NameId>(&arg)) append_escaped(out, (*tree)[*name], kMaxNameLength);
    if (const auto* type = std::get_if<TypeId>(&arg)) {
      append_escaped(out, tree->types.describe(*type, tree->names), kMaxNameLength);
    }
  }
}

Diagnostic format(Diag kind, Stage stage, const SourceRange& range, std::string_view token, std::string_view subject,
                  DiagArgs args, const Tree* tree) {
  constexpr std::string_view kSubject = "{subject}";
  Diagnostic diagnostic{kind, stage, range, {}, {}};
  append_escaped(diagnostic.token, token, kMaxNameLength);
  const DiagArg* arg = args.begin();
  for (std::string_view pattern = message_pattern(kind); !pattern.empty();) {
    if (pattern.starts_with("{}")) {
      GLVET_ASSERT(arg != args.end());
      append_argument(diagnostic.message, *arg++, tree);
      pattern.remove_prefix(2);
    } else if (pattern.starts_with(kSubject)) {
      append_escaped(diagnostic.message, subject, kMaxNameLength);
      pattern.remove_prefix(kSubject.size());
    } else {
      const std::string_view plain = pattern.substr(0, pattern.find('{', 1));
      diagnostic.message += plain;
      pattern.remove_prefix(plain.size());
    }
  }
  return diagnostic;
}

// What has no place in the source comes last.
uint32_t sort_key(const Diagnostic& diagnostic) {
  return diagnostic.range.line == 0 ? UINT32_MAX : diagnostic.range.offset;
}

}  // namespace

std::string_view diagnostic_name(Diag kind) { return kTexts[static_cast<size_t>(kind)]; }
Severity diagnostic_severity(Diag kind) { return kSeverities[static_cast<size_t>(kind)]; }

Diagnostic make_diagnostic(Diag kind, Stage stage, const SourceRange& range, std::string_view token, DiagArgs args,
                           std::string_view subject) {
  return format(kind, stage, range, token, subject, args, nullptr);
}

Diagnostic at_byte(Diagnostic diagnostic) {
  diagnostic.message.append(" (at byte ").append(std::to_string(diagnostic.range.offset));
  diagnostic.message.append(diagnostic.token.empty() ? "" : ": ").append(diagnostic.token).append(")");
  return diagnostic;
}

std::string info_log(const std::vector<Diagnostic>& diagnostics) {
  static constexpr std::array<std::string_view, 3> kLabels = {"ERROR: ", "WARNING: ", "NOTE: "};
  std::string log;
  bool is_shown = true;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic_severity(diagnostic.kind) != Severity::Note) is_shown = diagnostic.kind < Diag::UnsetRead;
    if (!is_shown) continue;
    log += kLabels[static_cast<size_t>(diagnostic_severity(diagnostic.kind))];
    log.append(std::to_string(diagnostic.range.log_file)).append(":");
    log.append(std::to_string(diagnostic.range.log_line)).append(": '");
    log.append(diagnostic.token).append("' : ").append(diagnostic.message).append("\n");
  }
  return log;
}

void Diagnostics::reset(Stage stage) {
  stage_ = stage;
  error_count_ = 0;
  errors_ = {};
  warnings_ = {};
  takes_notes_ = false;
  note_bytes_ = 0;
  kept_.clear();
  groups_.clear();
}

void Diagnostics::report(Diag kind, Location where, DiagArgs args) {
  const size_t before = kept_.size();
  switch (diagnostic_severity(kind)) {
    case Severity::Error:
      ++error_count_;
      add_group(kind, where, args, errors_);
      break;
    case Severity::Warning: add_group(kind, where, args, warnings_); break;
    case Severity::Note: add_note(kind, where, args); break;
  }
  takes_fix_ = kept_.size() > before && kept_.back().range.line != 0 && sources_.expansion_of(where) == nullptr;
}

void Diagnostics::propose(std::string_view text) {
  if (!takes_fix_) return;
  kept_.back().replacement = text;
  note_bytes_ += text.size();
}

void Diagnostics::propose(uint32_t begin, uint32_t end, std::string_view text) {
  if (!takes_fix_) return;
  kept_.back().range = sources_.range_between(begin, end);
  kept_.back().token.clear();
  append_escaped(kept_.back().token, sources_.text().substr(begin, end - begin), kMaxNameLength);
  propose(text);
}

Diagnostic Diagnostics::make(Diag kind, Location where, DiagArgs args) const {
  if (where && sources_.quoter() != nullptr) {
    const uint32_t offset = sources_.position_of(where);
    const ByteQuoter::Quote quote = sources_.quoter()->quote(offset);
    return at_byte(format(kind, stage_, {offset, quote.length}, quote.text, quote.text, args, &tree_));
  }
  const std::string_view token = where ? sources_.spelling(SourceMap::at(sources_.position_of(where))) : "";
  return format(kind, stage_, sources_.range_of(where), token, sources_.spelling(where), args, &tree_);
}

void Diagnostics::add_group(Diag kind, Location where, DiagArgs args, Quota& quota) {
  takes_notes_ = false;
  quota.exceeded = quota.exceeded || quota.kept == kMaxKept || ++quota.tried > kMaxTried;
  if (quota.exceeded) return;

  Diagnostic diagnostic = make(kind, where, args);
  for (const Group& group : groups_) {
    const Diagnostic& other = kept_[group.first];
    if (other.kind == kind && sort_key(other) == sort_key(diagnostic) && other.message == diagnostic.message) return;
  }
  ++quota.kept;
  groups_.push_back({static_cast<uint32_t>(kept_.size()), 1});
  kept_.push_back(std::move(diagnostic));
  takes_notes_ = true;
  add_expansion_notes(where);
}

void Diagnostics::add_note(Diag kind, Location where, DiagArgs args) {
  if (!takes_notes_ || groups_.back().count > kMaxNotes || note_bytes_ > kMaxNoteBytes) return;
  kept_.push_back(make(kind, where, args));
  note_bytes_ += kept_.back().token.size() + kept_.back().message.size();
  ++groups_.back().count;
}

// Innermost first, since that is where the mistake is written.
void Diagnostics::add_expansion_notes(Location where) {
  for (uint32_t count = 0; count < kMaxExpansionNotes; ++count) {
    const SourceMap::Expansion* expansion = sources_.expansion_of(where);
    if (expansion == nullptr) return;
    add_note(Diag::InMacroExpansion, sources_.written_at(where), {expansion->macro});
    where = expansion->call;
  }
}

std::vector<Diagnostic> Diagnostics::take() {
  std::ranges::sort(groups_, {},
                    [&](const Group& group) { return uint64_t{sort_key(kept_[group.first])} << 32 | group.first; });
  std::vector<Diagnostic> result;
  for (const Group& group : groups_) {
    for (uint32_t index = 0; index < group.count; ++index) result.push_back(std::move(kept_[group.first + index]));
  }
  if (warnings_.exceeded) result.push_back(make(Diag::TooManyWarnings, {}, {}));
  if (errors_.exceeded) result.push_back(make(Diag::TooManyErrors, {}, {}));
  kept_.clear();
  groups_.clear();
  errors_ = {};
  warnings_ = {};
  takes_notes_ = false;
  return result;
}

}  // namespace glvet

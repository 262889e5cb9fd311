#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "language.h"
#include "source_map.h"
#include "tree.h"

namespace glvet {

enum class Severity : uint8_t { Error, Warning, Note };

// One enumerator for each row of the files in diagnostics/.
enum class Diag : uint16_t {
#define DIAGNOSTIC(id, severity, name, message) id,
#include "diagnostics/all.def"
#undef DIAGNOSTIC
  Count
};

// The stable name, such as "undeclared-identifier".
std::string_view diagnostic_name(Diag kind);
Severity diagnostic_severity(Diag kind);

// A plain value. A note belongs to the error or warning before it. Both strings are printable ASCII.
struct Diagnostic {
  Diag kind{};
  Stage stage{};  // whose source `range` lies in
  SourceRange range;
  std::string token;  // the text at `range`, shortened
  std::string message;
};

// What fills a `{}` of a message. Text is escaped and shortened; a name or a type is spelled as the author would.
using DiagArg = std::variant<std::string_view, int64_t, NameId, TypeId>;
using DiagArgs = std::initializer_list<DiagArg>;

// For a link, which has no tree: its arguments are text and numbers.
Diagnostic make_diagnostic(Diag kind, Stage stage, const SourceRange& range, std::string_view token, DiagArgs args);

// Puts the offset and the token into the message, as bytecode has no line to show.
Diagnostic at_byte(Diagnostic diagnostic);

// The log as WebGL pages parse it: `ERROR: 0:12: 'token' : message`. Other lines start `WARNING:` or `NOTE:`.
std::string info_log(const std::vector<Diagnostic>& diagnostics);

// Collects one compilation's diagnostics, up to a bound, with a note for each macro that a token came through.
class Diagnostics {
 public:
  Diagnostics(const Tree& tree, const SourceMap& sources) : tree_(tree), sources_(sources) {}
  void reset(Stage stage);

  [[gnu::cold]] void report(Diag kind, Location where, DiagArgs args = {});

  bool has_errors() const { return error_count_ > 0; }
  uint32_t error_count() const { return error_count_; }
  // No more errors will be kept, so looking for more is wasted.
  bool is_full() const { return errors_.exceeded; }

  // In the order of the source, each with its notes.
  std::vector<Diagnostic> take();

 private:
  // An error or a warning with its notes: a stretch of `kept_`.
  struct Group {
    uint32_t first;
    uint32_t count;
  };

  // Of errors, or of warnings. Each has room of its own, so that neither crowds out the other.
  struct Quota {
    uint32_t kept = 0;
    uint32_t tried = 0;  // duplicates too, which cost time
    bool exceeded = false;
  };

  Diagnostic make(Diag kind, Location where, DiagArgs args) const;
  void add_group(Diag kind, Location where, DiagArgs args, Quota& quota);
  void add_note(Diag kind, Location where, DiagArgs args);
  void add_expansion_notes(Location where);

  const Tree& tree_;
  const SourceMap& sources_;
  Stage stage_{};
  uint32_t error_count_ = 0;
  Quota errors_;
  Quota warnings_;
  bool takes_notes_ = false;  // the last error or warning was kept
  size_t note_bytes_ = 0;
  std::vector<Diagnostic> kept_;
  std::vector<Group> groups_;
};

}  // namespace glvet

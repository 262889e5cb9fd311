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

// A plain value. A note belongs to the error or warning before it. Its strings are printable ASCII.
struct Diagnostic {
  Diag kind{};
  Stage stage{};  // whose source `range` lies in
  SourceRange range;
  std::string token;  // the text at `range`, shortened
  std::string message;
  std::string replacement{};  // a fix, unless empty: what to write in place of `range`. It may end a line
};

// What fills a `{}` of a message. Text is escaped and shortened; a name or a type is spelled as the author would.
using DiagArg = std::variant<std::string_view, int64_t, NameId, TypeId>;
using DiagArgs = std::initializer_list<DiagArg>;

// Makes a diagnostic for a link, which has no tree: its arguments are text and numbers.
Diagnostic make_diagnostic(Diag kind, Stage stage, const SourceRange& range, std::string_view token, DiagArgs args,
                           std::string_view subject = {});

// Puts the offset and the token into the message, as bytecode has no line to show.
Diagnostic at_byte(Diagnostic diagnostic);

// The log as WebGL pages parse it: `ERROR: 0:12: 'token' : message`. Other lines start `WARNING:` or `NOTE:`.
// Warnings of portability are left out.
std::string info_log(const std::vector<Diagnostic>& diagnostics);

// Collects one compilation's diagnostics, up to a bound, with a note for each macro that a token came through.
class Diagnostics {
 public:
  Diagnostics(const Tree& tree, const SourceMap& sources) : tree_(tree), sources_(sources) {}
  void reset(Stage stage);

  [[gnu::cold]] void report(Diag kind, Location where, DiagArgs args = {});
  // Makes what was just reported a fix, unless it came from a macro's body: `text` is to replace its token.
  [[gnu::cold]] void propose(std::string_view text);
  // Proposes `text` for what lies between two positions, which become the report's range.
  [[gnu::cold]] void propose(uint32_t begin, uint32_t end, std::string_view text);

  bool has_errors() const { return error_count_ > 0; }
  uint32_t error_count() const { return error_count_; }
  // No more errors will be kept, so looking for more is wasted.
  bool is_full() const { return errors_.exceeded; }

  // Gives the diagnostics in the order of the source, each with its notes.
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
  bool takes_fix_ = false;    // the last report is the last of `kept_`, and is written where it points
  size_t note_bytes_ = 0;
  std::vector<Diagnostic> kept_;
  std::vector<Group> groups_;
};

}  // namespace glvet

// What an editor is told about a shader, and its JSON. docs/api.md describes that.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "preprocess/directives.h"
#include "source_map.h"

namespace glvet::editor {

constexpr int32_t kNone = -1;

// Bytes of the host's text.
struct Extent {
  int32_t offset = kNone;
  int32_t length = 0;
};

struct Entry {
  std::string_view kind;
  std::string name;
  std::string type{};
  std::string detail{};  // its declaration, as one line of GLSL
  Extent place{};
  Extent scope{};  // where its bare name can be used
  int32_t parent = kNone;
};

class SymbolTable {
 public:
  explicit SymbolTable(const SourceMap& sources) : sources_(sources) {}

  // Macros can repeat a long name without end, so the table's text has a bound. A full table takes nothing more.
  bool is_full() const { return text_bytes_ > kMostTextBytes; }
  // Gives the entry's index. Its place is its first mention.
  int32_t add(Entry entry);
  Entry& operator[](int32_t index) { return entries_[index]; }

  void mention(Extent place, int32_t entry);
  // Records a mention, unless an earlier call has said what that place means.
  void mention_if_free(Extent place, int32_t entry);
  // A `.` after a value of this type.
  void select(int32_t dot, std::string_view type, int32_t structure, uint32_t components);

  // Where the name is written, which is in a macro's body if it came from one. None unless that is in the source.
  Extent place_of(Location where, std::string_view name) const;
  // Between two of the SourceMap's positions.
  Extent between(uint32_t begin, uint32_t end) const;

  std::string json(const Directives& directives);

 private:
  static constexpr size_t kMostTextBytes = 16U << 20;

  struct Mention {
    int32_t length;
    int32_t entry;
    bool yields;
  };

  void add_mention(Extent place, int32_t entry, bool yields);
  void write_mentions(std::string& out);

  const SourceMap& sources_;
  std::vector<Entry> entries_;
  std::vector<Mention> mentions_;
  std::vector<uint64_t> order_;  // each mention's offset above its index, as plain numbers sort fastest
  std::string selections_;
  size_t text_bytes_ = 0;
};

}  // namespace glvet::editor

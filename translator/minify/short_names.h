// The naming policy: the shortest names go to what is mentioned most. A function's locals take any name that the
// function has no other use for, and each struct's fields count apart.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>

#include "minify/census.h"

namespace glvet::minifier {

// The name of each rank, from the shortest on. None is a keyword or a built-in of any GLSL.
std::string short_name(uint32_t rank);

class ShortNames {
 public:
  static constexpr uint32_t kNeverHidden = UINT32_MAX;

  // Keeps a name that is given elsewhere from private globals. A local may take it where its function doesn't mention
  // the symbol `holder`, which may be none or kNeverHidden.
  void reserve(std::string_view name, uint32_t holder);
  // Ranks the symbols that are not shared. Call it once, after the last reserve().
  void assign(Census& census);
  // Good for as long as this is.
  std::string_view operator[](uint32_t rank) const { return slots_[rank].name; }

 private:
  struct Slot {
    std::string name;
    bool is_taken = false;
    uint32_t holder = 0;
  };

  Slot& slot(uint32_t rank);
  void assign_globals(Census& census, std::vector<uint32_t> listed, bool may_be_hidden);
  void assign_members(Census& census, uint32_t owner, const std::vector<uint32_t>& users);
  uint32_t hideable_rank(size_t index);

  std::map<std::string, uint32_t, std::less<>> reserved_;
  std::deque<Slot> slots_;
  std::vector<uint32_t> hideable_ranks_;
  uint32_t next_global_ = 0;
};

}  // namespace glvet::minifier

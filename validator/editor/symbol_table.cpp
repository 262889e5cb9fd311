#include "editor/symbol_table.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace glvet::editor {
namespace {

// Each of these writes a comma after its value, which end_list takes back from the last.
void put_numbers(std::string& out, std::initializer_list<int32_t> numbers) {
  constexpr size_t kLongestNumber = 12;
  const size_t size = out.size();
  out.resize(size + kLongestNumber * numbers.size());
  char* at = out.data() + size;
  for (const int32_t number : numbers) {
    at = std::to_chars(at, at + kLongestNumber, number).ptr;
    *at++ = ',';
  }
  out.resize(static_cast<size_t>(at - out.data()));
}

// Only a macro's body can hold what is not printable ASCII.
void put_text(std::string& out, std::string_view text) {
  out += '"';
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    out += c >= ' ' && c <= '~' ? c : '?';
  }
  out += "\",";
}

void end_list(std::string& out) {
  if (out.back() == ',') out.pop_back();
  out += "],";
}

}  // namespace

int32_t SymbolTable::add(Entry entry) {
  if (is_full()) return kNone;
  constexpr size_t kBytesOfNumbers = 48;
  text_bytes_ += entry.name.size() + entry.type.size() + entry.detail.size() + kBytesOfNumbers;
  const auto index = static_cast<int32_t>(entries_.size());
  mention(entry.place, index);
  entries_.push_back(std::move(entry));
  return index;
}

void SymbolTable::add_mention(Extent place, int32_t entry, bool yields) {
  if (place.offset == kNone || entry == kNone) return;
  order_.push_back(static_cast<uint64_t>(place.offset) << 32 | mentions_.size());
  mentions_.push_back({place.length, entry, yields});
}

void SymbolTable::mention(Extent place, int32_t entry) { add_mention(place, entry, false); }

void SymbolTable::mention_if_free(Extent place, int32_t entry) { add_mention(place, entry, true); }

void SymbolTable::select(int32_t dot, std::string_view type, int32_t structure, uint32_t components) {
  if (is_full()) return;
  const size_t before = selections_.size();
  selections_ += '[';
  put_numbers(selections_, {dot});
  put_text(selections_, type);
  put_numbers(selections_, {structure, static_cast<int32_t>(components)});
  end_list(selections_);
  text_bytes_ += selections_.size() - before;
}

Extent SymbolTable::place_of(Location where, std::string_view name) const {
  const uint32_t position = sources_.position_of(sources_.written_at(where));
  // A name that recovery or `##` made up is not written anywhere.
  if (!where || name.empty() || position >= sources_.source_size() ||
      !sources_.text().substr(position).starts_with(name)) {
    return {};
  }
  const uint32_t first = sources_.offset_of(SourceMap::at(position));
  const uint32_t last = sources_.offset_of(SourceMap::at(position + static_cast<uint32_t>(name.size()) - 1));
  return {static_cast<int32_t>(first), static_cast<int32_t>(last + 1 - first)};
}

Extent SymbolTable::between(uint32_t begin, uint32_t end) const {
  const auto offset = [&](uint32_t position) {
    return static_cast<int32_t>(sources_.offset_of(SourceMap::at(std::min(position, sources_.source_size()))));
  };
  return {offset(begin), offset(std::max(begin, end)) - offset(begin)};
}

void SymbolTable::write_mentions(std::string& out) {
  std::sort(order_.begin(), order_.end());
  std::vector<int32_t> last_offsets(entries_.size(), kNone);  // by entry: a macro's uses repeat its body's mentions
  int32_t last_offset = kNone;
  for (const uint64_t key : order_) {
    const auto offset = static_cast<int32_t>(key >> 32);
    const auto& [length, entry, yields] = mentions_[static_cast<uint32_t>(key)];
    if ((yields && offset == last_offset) || last_offsets[entry] == offset) continue;
    last_offset = last_offsets[entry] = offset;
    put_numbers(out, {offset, length, entry});
  }
}

std::string SymbolTable::json(const Directives& directives) {
  std::string out = "{\"version\":";
  put_numbers(out, {info(directives.version).number});
  out += "\"extensions\":[";
  for (const ExtensionInfo& row : kExtensions) {
    if (directives.enabled.has(row.id)) put_text(out, row.directive);
  }
  end_list(out);
  out += "\"symbols\":[";
  for (const auto& [kind, name, type, detail, place, scope, parent] : entries_) {
    out += '[';
    for (const std::string_view text : std::array<std::string_view, 4>{kind, name, type, detail}) put_text(out, text);
    put_numbers(out, {place.offset, place.length, scope.offset, scope.length, parent});
    end_list(out);
  }
  end_list(out);
  out += "\"mentions\":[";
  write_mentions(out);
  end_list(out);
  out.append("\"selections\":[").append(selections_);
  end_list(out);
  return out.append("\"complete\":").append(is_full() ? "false}" : "true}");
}

}  // namespace glvet::editor

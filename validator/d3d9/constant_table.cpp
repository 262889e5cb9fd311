#include "d3d9/constant_table.h"

#include <algorithm>

namespace glvet::d3d9 {
namespace {

// D3DXSHADER_CONSTANTTABLE and D3DXSHADER_CONSTANTINFO.
constexpr uint32_t kHeaderBytes = 28;
constexpr uint32_t kEntryCountField = 12;
constexpr uint32_t kEntriesField = 16;
constexpr uint32_t kEntryBytes = 20;

// Entries may share a name, so without these a small table could give a huge list.
constexpr uint32_t kMaxNameLength = 1024;
constexpr size_t kMaxNameBytesPerByte = 4;

}  // namespace

std::string printable(std::string_view name) {
  constexpr std::string_view kHexDigits = "0123456789ABCDEF";
  std::string text;
  for (const char c : name) {
    const auto byte = static_cast<uint8_t>(c);
    if (c >= ' ' && c <= '~') {
      text += c;
    } else {
      text += {'\\', 'x', kHexDigits[byte >> 4], kHexDigits[byte & 15]};
    }
  }
  return text;
}

bool read_constant_table(std::string_view bytes, Extent table, std::vector<RegisterRange>& constants,
                         Diagnostics& diagnostics) {
  const std::string_view data = bytes.substr(table.offset, table.length);
  const auto fail = [&](uint32_t offset, std::string_view why) {
    diagnostics.report(Diag::BadConstantTable, SourceMap::at(table.offset + offset), {why});
    return false;
  };
  if (table.length < kHeaderBytes) return fail(0, "its header is cut short");
  const uint32_t count = token_at(data, kEntryCountField);
  const uint32_t first = token_at(data, kEntriesField);
  if (first + uint64_t{count} * kEntryBytes > table.length) return fail(kEntryCountField, "its entries lie outside it");

  size_t name_bytes = 0;
  constants.reserve(count);
  for (uint32_t entry = first; entry < first + count * kEntryBytes; entry += kEntryBytes) {
    const std::string_view name = data.substr(std::min(token_at(data, entry), table.length), kMaxNameLength + 1);
    const size_t length = name.find('\0');
    if (length == std::string_view::npos) return fail(entry, "a name lies outside it, or has no end");
    name_bytes += length;
    if (name_bytes > kMaxNameBytesPerByte * table.length) return fail(entry, "its names overlap");
    const uint32_t place = token_at(data, entry + kTokenBytes);
    const uint32_t set = place & 0xFFFF;
    if (set > static_cast<uint32_t>(RegisterSet::Sampler)) return fail(entry, "an entry names no set of registers");
    constants.push_back({.name = printable(name.substr(0, length)),
                         .set = static_cast<RegisterSet>(set),
                         .first = place >> 16,
                         .count = token_at(data, entry + 2 * kTokenBytes) & 0xFFFF});
  }
  return true;
}

bool read_preshader(std::string_view bytes, Extent code, Preshader& preshader, Diagnostics& diagnostics) {
  preshader.offset = code.offset;
  // A version token, and then nothing but comments.
  for (uint32_t at = code.offset + kTokenBytes; at + kTokenBytes <= code.end();) {
    const uint32_t token = token_at(bytes, at);
    const Extent comment{at + kTokenBytes, comment_tokens(token) * kTokenBytes};
    if (!is_comment(token)) break;
    if (comment.end() > code.end()) {
      diagnostics.report(Diag::BytecodeTruncated, SourceMap::at(at), {"inside a preshader"});
      return false;
    }
    at = comment.end();
    if (!has_tag(bytes, comment, "CTAB")) continue;
    std::vector<RegisterRange> inputs;
    if (!read_constant_table(bytes, after_tag(comment), inputs, diagnostics)) return false;
    for (RegisterRange& input : inputs) preshader.inputs.push_back(std::move(input.name));
    break;
  }
  return true;
}

}  // namespace glvet::d3d9

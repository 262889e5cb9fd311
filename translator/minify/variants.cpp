// The codes are cut into pieces and aligned, which gives one list of pieces, each with the variants that have it.
// Whatever the alignment, the pieces that a variant has spell its code, so a poor one costs only size.
#include "minify/variants.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <map>
#include <vector>

#include "glsl/compact_style.h"

namespace glvet {
namespace minifier {
namespace {

using VariantSet = std::bitset<size_t{1} << kMaxKeptMacros>;

// Pairs of pieces that may be compared for one shader. Past it, what differs is repeated whole.
constexpr uint64_t kMaxComparisons = uint64_t{1} << 25;
// Pieces copied and characters written, for one shader.
constexpr uint64_t kMaxJoiningSteps = uint64_t{1} << 24;
// Less common code than this between two differences is repeated, which is shorter than a new `#if`.
constexpr size_t kDirectiveLength = 24;

struct Piece {
  std::string_view text;
  uint32_t spelling;  // equal for equal texts
  uint32_t holders;   // an index into the sets of variants
};

class VariantJoiner {
 public:
  VariantJoiner(std::span<const std::string_view> macros, std::span<const std::optional<std::string>> codes)
      : macros_(macros), codes_(codes) {
    for (size_t variant = 0; variant < codes.size(); ++variant) {
      all_.set(variant);
      valid_[variant] = codes[variant].has_value();
      for (size_t macro = 0; macro < macros.size(); ++macro) undefining_[macro][variant] = (variant >> macro & 1) != 0;
    }
  }

  // `preamble` goes after `#version`.
  std::optional<std::string> join(std::string_view preamble);

 private:
  void add_code(std::string_view code, const VariantSet& holders);
  std::vector<std::pair<size_t, size_t>> match(std::span<const Piece> ours, std::span<const Piece> theirs);
  bool is_common(const Piece& piece) const { return sets_[piece.holders] == valid_; }
  size_t end_of_difference(size_t start) const;

  using Branch = std::pair<VariantSet, std::string>;
  std::string by_runs(std::span<const Piece> pieces) const;
  std::string by_alternatives(std::span<const Piece> pieces) const;
  std::string conditionals(const std::vector<Branch>& branches) const;
  std::string condition(std::string_view keyword, const VariantSet& wanted, const VariantSet& possible) const;
  VariantSet agreeing(size_t variant, size_t tested) const;

  std::span<const std::string_view> macros_;
  std::span<const std::optional<std::string>> codes_;
  VariantSet all_;
  VariantSet valid_;
  std::array<VariantSet, kMaxKeptMacros> undefining_;  // by macro
  std::vector<Piece> pieces_;
  std::vector<VariantSet> sets_;
  std::map<std::string_view, uint32_t> spellings_;
  uint64_t comparisons_ = 0;
  mutable uint64_t steps_ = 0;
};

// Takes the first piece off the code. Each of these characters ends a token, and only the last is found in a directive.
std::string_view take_piece(std::string_view& code) {
  const std::string_view piece = code.substr(0, std::min(code.find_first_of(";,{}\n"), code.size() - 1) + 1);
  code.remove_prefix(piece.size());
  return piece;
}

// A directive starts a line.
void append_lines(std::string& code, std::string_view text) {
  if (text.starts_with('#') && !code.empty() && code.back() != '\n') code += '\n';
  code += text;
}

// The longest text that the two lists share in order, as pairs of positions.
std::vector<std::pair<size_t, size_t>> VariantJoiner::match(std::span<const Piece> ours,
                                                            std::span<const Piece> theirs) {
  std::vector<std::pair<size_t, size_t>> pairs;
  const uint64_t cells = uint64_t{ours.size()} * theirs.size();
  if (comparisons_ + cells > kMaxComparisons) return pairs;
  comparisons_ += cells;

  const size_t width = theirs.size();
  std::vector<bool> skips_ours(static_cast<size_t>(cells));
  std::vector<size_t> below(width + 1);
  std::vector<size_t> row(width + 1);
  for (size_t i = ours.size(); i-- > 0; row.swap(below)) {
    for (size_t j = width; j-- > 0;) {
      const bool is_equal = ours[i].spelling == theirs[j].spelling;
      row[j] = is_equal ? below[j + 1] + ours[i].text.size() : std::max(below[j], row[j + 1]);
      if (below[j] >= row[j + 1]) skips_ours[i * width + j] = true;
    }
  }
  for (size_t i = 0, j = 0; i < ours.size() && j < width;) {
    if (ours[i].spelling == theirs[j].spelling) {
      pairs.emplace_back(i++, j++);
    } else {
      ++(skips_ours[i * width + j] ? i : j);
    }
  }
  return pairs;
}

void VariantJoiner::add_code(std::string_view code, const VariantSet& holders) {
  const auto own_set = static_cast<uint32_t>(sets_.size());
  sets_.push_back(holders);
  std::vector<Piece> added;
  while (!code.empty()) {
    const std::string_view text = take_piece(code);
    added.push_back({text, spellings_.try_emplace(text, spellings_.size()).first->second, own_set});
  }
  steps_ += pieces_.size() + added.size();

  const size_t shorter = std::min(pieces_.size(), added.size());
  size_t head = 0;
  size_t tail = 0;
  while (head < shorter && pieces_[head].spelling == added[head].spelling) ++head;
  while (head + tail < shorter &&
         pieces_[pieces_.size() - 1 - tail].spelling == added[added.size() - 1 - tail].spelling)
    ++tail;

  std::vector<Piece> joined;
  std::map<uint32_t, uint32_t> widened;
  size_t ours = 0;
  size_t theirs = 0;
  const auto take_up_to = [&](size_t our_end, size_t their_end) {
    for (; ours < our_end; ++ours) joined.push_back(pieces_[ours]);
    for (; theirs < their_end; ++theirs) joined.push_back(added[theirs]);
  };
  const auto share = [&](size_t our_place, size_t their_place) {
    take_up_to(our_place, their_place);
    Piece piece = pieces_[ours++];
    ++theirs;
    const auto [entry, is_new] = widened.try_emplace(piece.holders, sets_.size());
    if (is_new) sets_.push_back(sets_[piece.holders] | holders);
    piece.holders = entry->second;
    joined.push_back(piece);
  };
  for (size_t at = 0; at < head; ++at) share(at, at);
  const auto middle = [&](const std::vector<Piece>& all) {
    return std::span(all).subspan(head, all.size() - head - tail);
  };
  for (const auto& [i, j] : match(middle(pieces_), middle(added))) share(head + i, head + j);
  for (size_t left = tail; left > 0; --left) share(pieces_.size() - left, added.size() - left);
  take_up_to(pieces_.size(), added.size());
  pieces_ = std::move(joined);
}

// The variants that define the macros in `tested` as `variant` does.
VariantSet VariantJoiner::agreeing(size_t variant, size_t tested) const {
  VariantSet set = all_;
  for (size_t macro = 0; macro < macros_.size(); ++macro) {
    if ((tested >> macro & 1) != 0) set &= (variant >> macro & 1) != 0 ? undefining_[macro] : ~undefining_[macro];
  }
  return set;
}

// A line that opens a branch for the variants that are `wanted`, among those that are `possible` there.
std::string VariantJoiner::condition(std::string_view keyword, const VariantSet& wanted,
                                     const VariantSet& possible) const {
  if (wanted == possible) return "#else\n";
  std::string test;
  VariantSet left = wanted;
  for (size_t variant = 0; left.any(); ++variant) {
    if (!left[variant]) continue;
    size_t tested = codes_.size() - 1;
    for (size_t bit = 1; bit < codes_.size(); bit <<= 1) {
      if ((agreeing(variant, tested & ~bit) & possible & ~wanted).none()) tested &= ~bit;
    }
    left &= ~agreeing(variant, tested);
    std::string_view joint = test.empty() ? "" : "||";
    for (size_t macro = 0; macro < macros_.size(); ++macro) {
      if ((tested >> macro & 1) == 0) continue;
      const bool is_undefined = (variant >> macro & 1) != 0;
      if (keyword == "#if" && test.empty() && left.none() && tested == size_t{1} << macro) {
        return (is_undefined ? "#ifndef " : "#ifdef ") + std::string(macros_[macro]) + '\n';
      }
      test.append(joint).append(is_undefined ? "!defined " : "defined ").append(macros_[macro]);
      joint = "&&";
    }
  }
  steps_ += test.size();
  return std::string(keyword) + ' ' + test + '\n';
}

// A branch continues the `#if` before it where no variant takes both.
std::string VariantJoiner::conditionals(const std::vector<Branch>& branches) const {
  std::string code;
  VariantSet possible = valid_;
  const auto close = [&] {
    if (possible != valid_) append_lines(code, "#endif\n");
    possible = valid_;
  };
  for (const auto& [holders, text] : branches) {
    if (steps_ > kMaxJoiningSteps) break;
    steps_ += codes_.size();
    if ((holders & ~possible).any()) close();
    if (holders != valid_) {
      append_lines(code, condition(possible == valid_ ? "#if" : "#elif", holders, possible));
      possible &= ~holders;
    }
    append_lines(code, text);
  }
  close();
  return code;
}

// Joins the variants by putting each run of pieces under its own condition.
std::string VariantJoiner::by_runs(std::span<const Piece> pieces) const {
  std::vector<Branch> runs;
  for (const Piece& piece : pieces) {
    if (runs.empty() || runs.back().first != sets_[piece.holders]) runs.emplace_back(sets_[piece.holders], "");
    runs.back().second += piece.text;
  }
  return conditionals(runs);
}

// Joins the variants by making each one's whole text a branch.
std::string VariantJoiner::by_alternatives(std::span<const Piece> pieces) const {
  std::vector<Branch> branches;
  for (size_t variant = 0; variant < codes_.size() && steps_ <= kMaxJoiningSteps; ++variant) {
    steps_ += pieces.size();
    std::string text;
    for (const Piece& piece : pieces) {
      if (sets_[piece.holders][variant]) text += piece.text;
    }
    if (text.empty()) continue;
    auto found = std::ranges::find(branches, text, &Branch::second);
    if (found == branches.end()) found = branches.emplace(found, Branch::first_type{}, std::move(text));
    found->first.set(variant);
  }
  return conditionals(branches);
}

size_t VariantJoiner::end_of_difference(size_t start) const {
  size_t end = start;
  for (size_t at = start, common = 0; at < pieces_.size() && common < kDirectiveLength + macros_[0].size(); ++at) {
    common = is_common(pieces_[at]) ? common + pieces_[at].text.size() : 0;
    if (common == 0) end = at + 1;
  }
  return end;
}

std::optional<std::string> VariantJoiner::join(std::string_view preamble) {
  const std::string_view first = **std::ranges::find_if(codes_, [](const auto& code) { return code.has_value(); });
  const std::string_view version = first.substr(0, first.starts_with("#version") ? first.find('\n') + 1 : 0);
  VariantSet added;
  for (size_t variant = 0; variant < codes_.size(); ++variant) {
    if (!valid_[variant] || added[variant] || steps_ > kMaxJoiningSteps) continue;
    VariantSet alike;
    for (size_t other = variant; other < codes_.size(); ++other) alike[other] = codes_[other] == codes_[variant];
    added |= alike;
    add_code(std::string_view(*codes_[variant]).substr(version.size()), alike);
  }

  std::string code(version);
  if (valid_ != all_) code += condition("#if", all_ & ~valid_, all_) + "#error\n#endif\n";
  code += preamble;
  for (size_t at = 0; at < pieces_.size() && steps_ <= kMaxJoiningSteps;) {
    if (is_common(pieces_[at])) {
      append_lines(code, pieces_[at++].text);
      continue;
    }
    const std::span<const Piece> different = std::span(pieces_).subspan(at, end_of_difference(at) - at);
    const std::string runs = by_runs(different);
    const std::string alternatives = by_alternatives(different);
    append_lines(code, runs.size() <= alternatives.size() ? runs : alternatives);
    at += different.size();
  }
  if (steps_ > kMaxJoiningSteps) return std::nullopt;
  return code;
}

// The text as `#define highp mediump` leaves it.
std::string without_highp(std::string_view text) {
  constexpr std::string_view kHighp = "highp ";
  std::string lowered;
  for (size_t at = 0; (at = text.find(kHighp)) != std::string_view::npos; text.remove_prefix(at + kHighp.size())) {
    lowered += text.substr(0, at);
    lowered += lowered.empty() || !is_word_character(lowered.back()) ? "mediump " : kHighp;
  }
  return lowered += text;
}

// Respells the code for a device that lacks highp with the pieces of the `rich` one's, wherever that macro makes the
// two equal.
std::string with_highp_pieces(std::string_view code, std::string_view rich) {
  std::map<std::string, std::string_view, std::less<>> pieces;
  while (!rich.empty()) {
    const std::string_view piece = take_piece(rich);
    if (std::string lowered = without_highp(piece); lowered != piece) pieces.try_emplace(std::move(lowered), piece);
  }
  std::string respelled;
  while (!code.empty()) {
    const std::string_view piece = take_piece(code);
    const auto found = pieces.find(piece);
    respelled += found != pieces.end() ? found->second : piece;
  }
  return respelled;
}

// For a source that picks its qualifiers by a macro of its own, and so differs in many places.
std::optional<std::string> join_by_defining_highp(std::span<const std::string_view> macros,
                                                  std::span<const std::optional<std::string>> codes) {
  const auto macro = static_cast<size_t>(std::ranges::find(macros, kHighpMacro) - macros.begin());
  if (macro == macros.size()) return std::nullopt;
  std::vector<std::optional<std::string>> respelled(codes.begin(), codes.end());
  for (size_t variant = 0; variant < codes.size(); ++variant) {
    const size_t rich = variant & ~(size_t{1} << macro);
    if (variant == rich || !codes[variant]) continue;
    if (!codes[rich] || without_highp(*codes[variant]) != *codes[variant]) return std::nullopt;
    respelled[variant] = with_highp_pieces(*codes[variant], *codes[rich]);
  }
  return VariantJoiner(macros, respelled)
      .join("#ifndef " + std::string(kHighpMacro) + "\n#define highp mediump\n#endif\n");
}

}  // namespace
}  // namespace minifier

std::optional<std::string> join_variants(std::span<const std::string_view> macros,
                                         std::span<const std::optional<std::string>> codes) {
  std::optional<std::string> plain = minifier::VariantJoiner(macros, codes).join("");
  if (!plain) return plain;
  // Redefining a keyword must save more than a few characters.
  std::optional<std::string> defining = minifier::join_by_defining_highp(macros, codes);
  return defining && defining->size() + minifier::kDirectiveLength < plain->size() ? defining : plain;
}

}  // namespace glvet

// States the default precisions that save the most, and drops the qualifiers that they cover.
//   before:  precision highp float;  precision highp int;  mediump vec2 a;  mediump vec3 b;  mediump vec4 c;
//   after:   precision mediump float;  vec2 a;  vec3 b;  vec4 c;
#include <algorithm>
#include <array>

#include "minify/code.h"

namespace glvet::minifier {
namespace {

constexpr std::array kQualifiers = {NameId{}, known_name("lowp"), known_name("mediump"), known_name("highp")};

// Of the types that one precision statement governs.
struct Tally {
  std::array<size_t, kQualifiers.size()> characters{};  // spent on each qualifier
  Precision printed{};                                  // by the printer's statement
  Precision chosen{};
};

Precision precision_of(const Piece& piece) {
  const auto index = static_cast<size_t>(std::ranges::find(kQualifiers, piece.text) - kQualifiers.begin());
  return static_cast<Precision>(index % kQualifiers.size());
}

TypeId governing_type(const Piece& keyword) {
  const TypeId type = word(keyword.text).type;
  if (keyword_type(type).is_sampler()) return type;
  return keyword_type(type).base == Base::Float ? kFloat : kInt;
}

Precision predeclared(TypeId type, Stage stage) {
  if (type == kFloat) return stage == Stage::Vertex ? Precision::High : Precision::None;
  if (type == kInt) return stage == Stage::Vertex ? Precision::High : Precision::Medium;
  const bool is_lowp =
      type == sampler_type(SamplerShape::Flat, Base::Float) || type == sampler_type(SamplerShape::Cube, Base::Float);
  return is_lowp ? Precision::Low : Precision::None;
}

std::string_view spelling(Precision precision) {
  return kKnownNames[kQualifiers[static_cast<size_t>(precision)].index];
}

Precision cheapest(const Tally& tally, TypeId type, Precision best) {
  size_t most_saved = tally.characters[static_cast<size_t>(best)];
  for (const Precision precision : {Precision::Low, Precision::Medium, Precision::High}) {
    const size_t cost =
        std::string_view("precision  ;").size() + spelling(precision).size() + type_keyword(type).size();
    const size_t spent = tally.characters[static_cast<size_t>(precision)];
    if (spent <= most_saved + cost) continue;
    most_saved = spent - cost;
    best = precision;
  }
  return best;
}

}  // namespace

void choose_default_precisions(Pieces& pieces, Spellings& spellings, Stage stage, EnumSet<Base> kept) {
  std::array<Tally, kKeywordTypeCount> tallies{};
  for (size_t at = 1; at < pieces.size(); ++at) {
    const Precision precision = precision_of(pieces[at]);
    if (precision == Precision::None) continue;
    Tally& tally = tallies[governing_type(pieces[at + 1]).index];
    if (pieces[at - 1].text == known_name("precision")) {
      tally.printed = precision;
      std::fill_n(&pieces[at - 1], 4, Piece{});
    } else {
      tally.characters[static_cast<size_t>(precision)] += spelling(precision).size() + 1;
    }
  }

  Pieces statements;
  for (TypeId type = kInt; is_keyword_type(type); ++type.index) {
    Tally& tally = tallies[type.index];
    const Precision given = predeclared(type, stage);
    const bool is_free = !kept.has(keyword_type(type).base);
    tally.chosen = is_free ? cheapest(tally, type, given) : tally.printed != Precision::None ? tally.printed : given;
    if (tally.chosen == given) continue;
    for (const std::string_view text :
         std::array<std::string_view, 4>{"precision", spelling(tally.chosen), type_keyword(type), ";"}) {
      statements.push_back(spellings.piece(std::string(text)));
    }
  }

  for (size_t at = 1; at < pieces.size(); ++at) {
    const Precision precision = precision_of(pieces[at]);
    if (precision != Precision::None && precision == tallies[governing_type(pieces[at + 1]).index].chosen) {
      pieces[at] = {};
    }
  }
  const auto code = std::ranges::find_if(pieces, &Piece::is_word);
  pieces.insert(code, statements.begin(), statements.end());
  close_gaps(pieces);
}

}  // namespace glvet::minifier

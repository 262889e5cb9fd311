// The GLSL printer's text, cut into pieces, and the steps that shorten it. They take no other text: they rely on its
// layout, and on the namer's prefixes.
#pragma once

#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

#include "enum_set.h"
#include "interface.h"
#include "known_names.h"
#include "program_interface.h"

namespace glvet::minifier {

// A word, a number, one other character, or a directive's line. `Piece{}` is one that a step has dropped.
struct Piece {
  NameId text{};
  char lead = 0;
  bool follows_space = false;

  bool is_word() const { return lead == '_' || ((lead | 0x20) >= 'a' && (lead | 0x20) <= 'z'); }
  bool is_number() const { return lead >= '0' && lead <= '9'; }
};
using Pieces = std::vector<Piece>;

// Holds the pieces' spellings.
class Spellings {
 public:
  // `text` must outlive the pieces. They start and end with an empty one, so every other has two neighbours.
  Pieces cut(std::string_view text);
  // With no space that the tokens don't need.
  std::string join(const Pieces& pieces) const;
  Piece piece(std::string text);

  std::string_view operator[](const Piece& piece) const { return names_[piece.text]; }
  // The size for a side array.
  uint32_t size() const { return names_.size(); }

 private:
  Names names_{kKnownNames};
  std::forward_list<std::string> copies_;
};

// Removes the dropped pieces.
void close_gaps(Pieces& pieces);

void shorten_literals(Pieces& pieces, Spellings& spellings);
// `kept` has Float or Int if some operation takes its precision from that type's default.
void choose_default_precisions(Pieces& pieces, Spellings& spellings, Stage stage, EnumSet<Base> kept);
void merge_declarations(Pieces& pieces, Spellings& spellings);
void drop_braces(Pieces& pieces, Spellings& spellings);
// The interface keeps its mapped names, or goes back to the author's.
void shorten_private_names(Pieces& pieces, Spellings& spellings, ShaderInterface& interface, bool restores_interface);

}  // namespace glvet::minifier

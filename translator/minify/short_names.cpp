// Gives the shortest names to what is mentioned most. Fields count apart from the rest, and a function's locals take
// any name that the function has no other use for.
#include <algorithm>
#include <span>
#include <utility>

#include "minify/code.h"
#include "minify/minify.h"

namespace glvet {
namespace minifier {
namespace {

constexpr std::string_view kHashPrefix = "webgl_";

// From three characters on they start with a capital, as none of any GLSL's keywords and short built-ins does.
std::string nth_name(size_t index) {
  constexpr std::string_view kCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  constexpr size_t kCapitals = 26;
  size_t length = 1;
  size_t leads = 2 * kCapitals;
  for (size_t tails = 1; index >= leads * tails; tails *= kCharacters.size()) {
    index -= leads * tails;
    if (++length == 3) leads = kCapitals;
  }
  std::string name(1, kCharacters[2 * kCapitals - leads + index % leads]);
  for (index /= leads; name.size() < length; index /= kCharacters.size())
    name += kCharacters[index % kCharacters.size()];
  return name;
}

class Renamer {
 public:
  explicit Renamer(Spellings& spellings) : spellings_(spellings) {}

  struct Symbol {
    Piece renamed{};
    uint32_t mentions = 0;
    uint32_t rank = 0;  // of a global: its name's place in `names_`, plus one
    bool is_taken = false;
  };

  Symbol& operator[](const Piece& piece) {
    if (piece.text.index >= symbols_.size()) symbols_.resize(spellings_.size());
    return symbols_[piece.text.index];
  }

  // The namer's letter for a name that is still to be given, or else 0.
  char kind_of(const Piece& piece) {
    const std::string_view text = spellings_[piece];
    if ((*this)[piece].renamed.text) return 0;
    return piece.lead == '_' ? text[1] : text.starts_with(kHashPrefix) ? text[kHashPrefix.size()] : '\0';
  }

  // Lists, most mentioned first, the names of these kinds.
  Pieces list(std::span<const Piece> pieces, std::string_view kinds) {
    std::vector<uint64_t> keys;
    for (size_t at = 0; at < pieces.size(); ++at) {
      if (pieces[at].lead != '_' && pieces[at].lead != kHashPrefix[0]) continue;
      if (kinds.find(kind_of(pieces[at])) == std::string_view::npos) continue;
      if ((*this)[pieces[at]].mentions++ == 0) keys.push_back(at);
    }
    for (uint64_t& key : keys) {
      key |= uint64_t{~std::exchange((*this)[pieces[static_cast<uint32_t>(key)]].mentions, 0)} << 32;
    }
    std::ranges::sort(keys);
    Pieces listed;
    for (const uint64_t key : keys) listed.push_back(pieces[static_cast<uint32_t>(key)]);
    return listed;
  }

  // Gives the rank after the last one used.
  uint32_t name_globals(const Pieces& listed, uint32_t rank) {
    for (const Piece& piece : listed) {
      const Piece name = name_at(rank++).piece;
      (*this)[piece] = {.renamed = name, .rank = rank};
    }
    return rank;
  }

  // Renames one declaration or function.
  void rename_part(std::span<Piece> pieces, uint32_t rank) {
    ++part_;
    for (size_t at = 0; at < pieces.size(); ++at) {
      const bool is_member = at > 0 && pieces[at - 1].lead == '.';
      if (const uint32_t global = (*this)[pieces[at]].rank; global != 0 && !is_member) names_[global - 1].part = part_;
    }
    const Pieces locals = list(pieces, "l");
    for (const Piece& local : locals) {
      while (name_at(rank).part == part_) ++rank;
      const Piece name = name_at(rank++).piece;
      (*this)[local].renamed = name;
    }
    rename(pieces);
    for (const Piece& local : locals) (*this)[local].renamed = {};
  }

  void rename(std::span<Piece> pieces) {
    for (Piece& piece : pieces) {
      if (const Piece renamed = (*this)[piece].renamed; renamed.text) piece = renamed;
    }
  }

 private:
  struct FreeName {
    Piece piece;
    uint32_t part = 0;  // the last one that mentions the global of this name
  };

  FreeName name_at(uint32_t rank) {
    while (rank >= names_.size()) {
      const Piece name = spellings_.piece(nth_name(tried_++));
      if (word(name.text).kind(Vocabulary::Es300) == WordKind::Name && !(*this)[name].is_taken)
        names_.push_back({name});
    }
    return names_[rank];
  }

  Spellings& spellings_;
  std::vector<Symbol> symbols_;
  std::vector<FreeName> names_;
  size_t tried_ = 0;
  uint32_t part_ = 0;
};

void keep_interface(Renamer& renamer, Spellings& spellings, ShaderInterface& interface, bool restores) {
  const auto keep = [&](const std::string& name, std::string& mapped) {
    if (name.empty()) return;
    const Piece printed = spellings.piece(mapped);
    if (restores) mapped = name;
    const Piece kept = spellings.piece(mapped);
    renamer[kept].is_taken = true;
    renamer[printed].renamed = kept;
  };
  for (auto* list : {&interface.inputs, &interface.outputs, &interface.uniforms, &interface.blocks}) {
    for (InterfaceVariable& variable : *list) keep(variable.name, variable.mapped_name);
  }
  for (InterfaceStruct& structure : interface.structs) {
    keep(structure.name, structure.mapped_name);
    for (InterfaceVariable& field : structure.fields) keep(field.name, field.mapped_name);
  }
}

}  // namespace

void shorten_private_names(Pieces& pieces, Spellings& spellings, ShaderInterface& interface, bool restores_interface) {
  Renamer renamer(spellings);
  keep_interface(renamer, spellings, interface, restores_interface);
  for (size_t at = 1; at < pieces.size(); ++at) {
    if (pieces[at - 1].lead != '.') renamer[pieces[at]].is_taken = true;
  }
  // Both stages must give an anonymous interface struct one name, and WebGL reserves its prefix.
  for (const Piece& structure : renamer.list(pieces, restores_interface ? "a" : "")) {
    const Piece name = spellings.piece(std::string(spellings[structure].substr(kHashPrefix.size())));
    renamer[structure].renamed = name;
  }
  // Nothing hides a struct: some drivers' lexers take a type's name for a type wherever it stands.
  const uint32_t after_structs = renamer.name_globals(renamer.list(pieces, "s"), 0);
  renamer.name_globals(renamer.list(pieces, "um"), after_structs);
  renamer.name_globals(renamer.list(pieces, "gfhx"), after_structs);

  uint32_t depth = 0;
  for (size_t start = 0, at = 0; at < pieces.size(); ++at) {
    const char lead = pieces[at].lead;
    if (lead == '{') ++depth;
    if (lead == '}') --depth;
    if (depth > 0 || (lead != '}' && lead != ';')) continue;
    renamer.rename_part(std::span(pieces).subspan(start, at - start), after_structs);
    start = at;
  }
}

}  // namespace minifier

void shorten_interface_names(std::string& vertex, std::string& fragment, ProgramInterface& program) {
  using namespace minifier;
  std::vector<std::string*> texts = {&vertex, &fragment};
  for (auto* list :
       {&program.attributes, &program.uniforms, &program.varyings, &program.outputs, &program.feedback_varyings}) {
    for (ProgramVariable& variable : *list) texts.push_back(&variable.mapped_name);
  }
  for (ProgramBlock& block : program.blocks) {
    texts.push_back(&block.mapped_name);
    for (ProgramVariable& member : block.members) texts.push_back(&member.mapped_name);
  }

  // No text holds a `$`, and the directives stay whole, so they can be renamed as one.
  std::string all;
  for (const std::string* text : texts) all.append(*text) += '$';
  Spellings spellings;
  Pieces pieces = spellings.cut(all);
  Renamer renamer(spellings);
  for (const Piece& piece : pieces) {
    // A host that hashes names works them out for itself.
    renamer[piece] = {.renamed = piece.lead == '_' ? Piece{} : piece, .is_taken = true};
  }
  renamer.name_globals(renamer.list(pieces, "ubsx"), 0);
  for (Piece& piece : pieces) {
    if (piece.lead == '_') renamer.rename({&piece, 1});
  }

  const std::string renamed = spellings.join(pieces);
  for (size_t start = 0; std::string * text : texts) {
    const size_t end = renamed.find('$', start);
    text->assign(renamed, start, end - start);
    start = end + 1;
  }
}

}  // namespace glvet

// Joins neighbouring declarations of one type, and drops the braces that neither group nor scope anything.
//   before:  float a = 1.; float b;  if (c) { b = a; } else { }
//   after:   float a = 1., b;  if (c) b = a; else;
#include <algorithm>
#include <span>

#include "minify/code.h"

namespace glvet::minifier {
namespace {

// If the statement that starts at `first` declares a variable: how many qualifiers and types come before its name.
size_t head_length(const Piece* first) {
  const NameId name = first->text;
  if (name == known_name("return") || name == known_name("else") || name == known_name("do") ||
      name == known_name("precision")) {
    return 0;
  }
  size_t words = 0;
  while (first[words].is_word()) ++words;
  const char next = first[words].lead;
  return words > 1 && (next == '=' || next == ';' || next == '[' || next == ',') ? words - 1 : 0;
}

// It recurses as deep as the printer did.
class Braces {
 public:
  Braces(Piece* opening, Piece semicolon) : at_(opening), semicolon_(semicolon) {}

  // Of a run of statements.
  struct Shape {
    uint32_t count = 1;
    bool declares = false;
    bool is_open = false;  // it ends in an `if` that would take an `else`
  };

  Shape block() {
    Shape whole{.count = 0};
    for (++at_; at_->lead != '}';) {
      const Shape part = statement();
      whole = {whole.count + part.count, whole.declares || part.declares, part.is_open};
    }
    ++at_;
    return whole;
  }
  Piece* position() const { return at_; }

 private:
  void skip_past(char lead) {
    while (at_++->lead != lead) {
    }
  }

  void skip_header() {
    skip_past('(');
    for (uint32_t depth = 1; depth > 0; ++at_) {
      if (at_->lead == '(') ++depth;
      if (at_->lead == ')') --depth;
    }
  }

  // Whether it is left open.
  bool body() {
    if (at_->lead != '{') return statement().is_open;
    Piece& opening = *at_;
    const Shape shape = block();
    if (shape.count > 1 || shape.declares || (shape.is_open && at_->text == known_name("else"))) return false;
    opening = {};
    at_[-1] = shape.count == 0 ? semicolon_ : Piece{};
    return shape.is_open;
  }

  // An empty one stays, as a label may need it.
  Shape inner_block() {
    Piece& opening = *at_;
    const Shape shape = block();
    if (shape.declares || shape.count == 0) return {};
    opening = at_[-1] = {};
    return shape;
  }

  Shape statement() {
    if (at_->lead == '{') return inner_block();
    const bool declares = head_length(at_) > 0;
    switch (at_->text.index) {
      case known_name("if").index:
        skip_header();
        body();
        if (at_->text != known_name("else")) return {.is_open = true};
        ++at_;
        return {.is_open = body()};
      case known_name("for").index:
      case known_name("while").index: skip_header(); return {.is_open = body()};
      case known_name("switch").index:
        skip_header();
        block();
        return {};
      case known_name("case").index:
      case known_name("default").index: skip_past(':'); return {};
      case known_name("do").index:
        ++at_;
        body();
        break;
      default: break;
    }
    skip_past(';');
    return {.declares = declares};
  }

  Piece* at_;
  Piece semicolon_;
};

}  // namespace

void merge_declarations(Pieces& pieces, Spellings& spellings) {
  const Piece comma = spellings.piece(",");
  std::span<Piece> previous;  // the head of the statement before, if that is a declaration
  for (size_t at = 1; at < pieces.size(); ++at) {
    const char before = pieces[at - 1].lead;
    if (before != ';' && before != '{' && before != '}' && before != '#' && at > 1) continue;
    std::span<Piece> head(&pieces[at], head_length(&pieces[at]));
    // A built-in is redeclared alone.
    if (spellings[pieces[at + head.size()]].starts_with("gl_")) head = {};
    if (head.empty() || !std::ranges::equal(head, previous, {}, &Piece::text, &Piece::text)) {
      previous = head;
      continue;
    }
    pieces[at - 1] = comma;
    std::ranges::fill(head, Piece{});
  }
  close_gaps(pieces);
}

void drop_braces(Pieces& pieces, Spellings& spellings) {
  const Piece semicolon = spellings.piece(";");
  for (Piece* at = &pieces[1]; at < &pieces.back();) {
    if (at->lead == '{' && at[-1].lead == ')') {
      Braces function(at, semicolon);
      function.block();
      at = function.position();
    } else {
      ++at;
    }
  }
  close_gaps(pieces);
}

}  // namespace glvet::minifier

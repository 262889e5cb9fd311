// Text that is put together from files, and remembers where each part came from.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "../host.h"

namespace project {

struct TextFile {
  std::string name;  // as reports show it
  std::string path;  // real; empty for a built-in prelude
  std::string text;
};

struct Place {
  std::shared_ptr<const TextFile> file;
  size_t offset = 0;
  size_t length = 0;
  std::shared_ptr<const Place> included_from{};

  Place start() const { return {file, offset, 0, included_from}; }
  Place end() const { return {file, offset + length, 0, included_from}; }
};

// What is wrong with a directive that names a file. An `#error` stands in for it, so it refuses the shader only where
// the preprocessor reaches it.
struct Problem {
  std::string name;
  std::string message;
};

struct Piece {
  size_t start = 0;  // in the whole text; the next piece ends it
  Place place;
  bool is_copy = true;  // Otherwise all of it stands for all of the place.
  std::shared_ptr<const Problem> problem{};
};

// The pieces of a text, in order.
class TextMap {
 public:
  const std::vector<Piece>& pieces() const { return pieces_; }
  // There must be a piece.
  const Piece& piece_at(size_t offset) const;
  // A range that runs into another file is cut short.
  Place place_of(size_t offset, size_t length) const;

 protected:
  std::vector<Piece> pieces_;
};

class MappedText : public TextMap {
 public:
  MappedText() = default;
  // A whole file.
  explicit MappedText(const std::shared_ptr<const TextFile>& file, std::shared_ptr<const Place> included_from = {});

  const std::string& text() const { return text_; }
  size_t size() const { return text_.size(); }
  // `part` is a view of the text.
  size_t offset_of(std::string_view part) const { return static_cast<size_t>(part.data() - text_.data()); }
  using TextMap::place_of;
  Place place_of(std::string_view part) const { return place_of(offset_of(part), part.size()); }

  void copy(const Place& place);
  void write(std::string_view text, const Place& stands_for);
  void write_problem(Problem problem, const Place& directive);
  void append(const MappedText& other, size_t from = 0, size_t to = std::string::npos);

 private:
  std::string text_;
};

// Copies a text from front to back, with parts of it replaced.
class Rewriter {
 public:
  Rewriter(const MappedText& in, MappedText& out) : in_(in), out_(out) {}

  // Copies up to `part`, a view of the text, and passes over it. What is then written to `out` replaces it.
  void drop(std::string_view part);
  void replace(std::string_view part, std::string_view text);
  void finish() { out_.append(in_, done_); }

 private:
  const MappedText& in_;
  MappedText& out_;
  size_t done_ = 0;
};

}  // namespace project

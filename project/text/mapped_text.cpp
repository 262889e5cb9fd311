#include "mapped_text.h"

#include <algorithm>

namespace project {

const Piece& TextMap::piece_at(size_t offset) const {
  return *std::prev(std::ranges::upper_bound(pieces_, offset, {}, &Piece::start));
}

Place TextMap::place_of(size_t offset, size_t length) const {
  const Piece& first = piece_at(offset);
  const Piece& last = piece_at(offset + length - (length > 0 ? 1 : 0));
  Place place = first.place;
  size_t end = place.offset + place.length;
  if (first.is_copy) place.offset = std::min(place.offset + offset - first.start, end);
  if (last.place.file == place.file && last.place.included_from == place.included_from) {
    const size_t inside = last.is_copy ? std::min(offset + length - last.start, last.place.length) : last.place.length;
    if (last.place.offset + inside >= place.offset) end = last.place.offset + inside;
  }
  place.length = end - place.offset;
  return place;
}

MappedText::MappedText(const std::shared_ptr<const TextFile>& file, std::shared_ptr<const Place> included_from) {
  copy({file, 0, file->text.size(), std::move(included_from)});
}

void MappedText::copy(const Place& place) {
  pieces_.push_back({text_.size(), place});
  text_.append(place.file->text, place.offset, place.length);
}

void MappedText::write(std::string_view text, const Place& stands_for) {
  pieces_.push_back({text_.size(), stands_for, false});
  text_ += text;
}

void MappedText::write_problem(Problem problem, const Place& directive) {
  write("#error " + problem.name, directive);
  pieces_.back().problem = std::make_shared<Problem>(std::move(problem));
}

void MappedText::append(const MappedText& other, size_t from, size_t to) {
  to = std::min(to, other.size());
  if (other.pieces_.empty() || (from >= to && !pieces_.empty())) return;
  const Piece* const last = &other.piece_at(to > from ? to - 1 : from);
  for (const Piece* source = &other.piece_at(from); source <= last; ++source) {
    Piece piece = *source;
    const size_t start = std::max(piece.start, from);
    if (piece.is_copy) {
      piece.place.offset += start - piece.start;
      piece.place.length = (source == last ? to : source[1].start) - start;
    }
    piece.start = text_.size() + start - from;
    pieces_.push_back(std::move(piece));
  }
  text_.append(other.text_, from, to - from);
}

void Rewriter::drop(std::string_view part) {
  out_.append(in_, done_, in_.offset_of(part));
  done_ = in_.offset_of(part) + part.size();
}

void Rewriter::replace(std::string_view part, std::string_view text) {
  drop(part);
  out_.write(text, in_.place_of(part));
}

}  // namespace project

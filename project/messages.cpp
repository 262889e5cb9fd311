#include "messages.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "job.h"

namespace project {
namespace {

using glvet::Severity;

constexpr size_t kMostIncludeNotes = 12;
constexpr size_t kMostProblems = 100;

bool is_in_package(const TextFile& file) { return file.path.find("/node_modules/") != std::string::npos; }

Message compiled_message(const glvet::Diagnostic& diagnostic) {
  return {diagnostic.severity(),
          std::string(diagnostic.name()),
          std::string(diagnostic.message()),
          diagnostic.stage(),
          nullptr,
          diagnostic.offset(),
          diagnostic.length(),
          diagnostic.line(),
          diagnostic.column(),
          diagnostic.end_line(),
          diagnostic.end_column(),
          std::string(diagnostic.replacement())};
}

class MessageList {
 public:
  explicit MessageList(const Job& job) : job_(job) {}

  // `message` has its place in the compiled text.
  void add(Message message) {
    const TextMap& map = source_of(job_, message.stage).map;
    const bool is_mapped = message.line != 0 && !map.pieces().empty();
    const Place place = is_mapped ? map.place_of(message.offset, message.length) : Place();
    if (message.severity != Severity::Note) {
      finish_group();
      // A file that is included twice has each fault twice, and an engine's warning is not the author's to mend.
      const bool is_repeated =
          is_mapped && !seen_.emplace(place.file.get(), place.offset, message.text).second && map.pieces().size() > 1;
      is_dropping_ = is_repeated || (is_mapped && message.severity == Severity::Warning && is_foreign(place));
      if (!is_dropping_) chain_ = place.included_from;
      stage_ = message.stage;
    }
    if (is_dropping_) return;
    // A fix is only for text that stands in the file as it was compiled.
    const std::string_view compiled = source_of(job_, message.stage).text;
    if (is_mapped && !message.replacement.empty() &&
        (place.file->path.empty() || compiled.substr(message.offset, message.length) !=
                                         std::string_view(place.file->text).substr(place.offset, place.length))) {
      message.replacement.clear();
    }
    if (is_mapped) move_to(place, message);
    messages_.push_back(std::move(message));
  }

  void add_problem(const Piece& piece, Severity severity, glvet::Stage stage) {
    add({severity, piece.problem->name, piece.problem->message, stage, nullptr, piece.start, 1, 1});
  }

  std::vector<Message> take() {
    finish_group();
    return std::move(messages_);
  }

 private:
  static bool is_foreign(const Place& place) {
    const Place* outermost = &place;
    while (outermost->included_from) outermost = outermost->included_from.get();
    return place.file->path.empty() || (is_in_package(*place.file) && !is_in_package(*outermost->file));
  }

  void finish_group() {
    size_t count = 0;
    for (const Place* link = chain_.get(); link; link = link->included_from.get()) {
      if (++count > kMostIncludeNotes && link->included_from) continue;
      move_to(*link, messages_.emplace_back(Message{Severity::Note, "included-from", "included from here", stage_}));
    }
    chain_ = nullptr;
  }

  void move_to(const Place& place, Message& message) {
    message.file = place.file;
    message.offset = place.offset;
    message.length = place.length;
    std::tie(message.line, message.column) = position(*place.file, place.offset);
    std::tie(message.end_line, message.end_column) = position(*place.file, place.offset + place.length);
  }

  std::pair<size_t, size_t> position(const TextFile& file, size_t offset) {
    Lines& lines = lines_[&file];
    for (const std::string& text = file.text; lines.scanned < offset; ++lines.scanned) {
      const char c = text[lines.scanned];
      if (c == '\n' || (c == '\r' && text[lines.scanned + 1] != '\n')) lines.starts.push_back(lines.scanned + 1);
    }
    const auto after = std::ranges::upper_bound(lines.starts, offset);
    return {after - lines.starts.begin(), offset - after[-1] + 1};
  }

  struct Lines {
    std::vector<size_t> starts = {0};
    size_t scanned = 0;
  };

  const Job& job_;
  std::vector<Message> messages_;
  std::map<const TextFile*, Lines> lines_;
  std::set<std::tuple<const TextFile*, size_t, std::string>> seen_;
  std::shared_ptr<const Place> chain_;
  glvet::Stage stage_{};
  bool is_dropping_ = false;
};

}  // namespace

std::vector<Message> messages_of(const glvet::Result& result, const Job& job) {
  MessageList list(job);
  for (const glvet::Diagnostic& diagnostic : result.diagnostics()) list.add(compiled_message(diagnostic));
  return list.take();
}

std::vector<Message> messages_of_stage(const glvet::Result& result, const Job& job, glvet::Stage stage) {
  const TextMap& map = source_of(job, stage).map;
  MessageList list(job);
  // What follows a missing file is its echo.
  bool has_problem = false;
  for (const glvet::Diagnostic& diagnostic : result.diagnostics()) {
    if (map.pieces().empty() || diagnostic.name() != "error-directive") continue;
    const Piece& piece = map.piece_at(diagnostic.offset());
    if (piece.problem) list.add_problem(piece, Severity::Error, stage);
    has_problem = has_problem || piece.problem;
  }
  if (has_problem) return list.take();

  // The preprocessor skipped these, but a bundler would not.
  size_t count = 0;
  for (const Piece& piece : map.pieces()) {
    if (result.ok() && piece.problem && ++count <= kMostProblems) list.add_problem(piece, Severity::Warning, stage);
  }
  for (const glvet::Diagnostic& diagnostic : result.diagnostics()) list.add(compiled_message(diagnostic));
  return list.take();
}

std::vector<Message> error_at(std::string name, std::string text, const Job& job, glvet::Stage stage, size_t offset,
                              size_t length) {
  MessageList list(job);
  list.add({Severity::Error, std::move(name), std::move(text), stage, nullptr, offset, length, 1});
  return list.take();
}

const std::string& file_name_of(const Message& message, const Job& job) {
  return message.file ? message.file->name : source_of(job, message.stage).name;
}

const std::string& file_text_of(const Message& message, const Job& job) {
  return message.file ? message.file->text : source_of(job, message.stage).text;
}

}  // namespace project

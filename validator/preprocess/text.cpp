#include "text.h"

#include <span>
#include <string_view>

namespace glvet {

class TextWriter {
 public:
  explicit TextWriter(Preprocessor& preprocessor) : preprocessor_(preprocessor), workspace_(preprocessor.workspace_) {}

  std::string write() {
    for (Token token = preprocessor_.next(); token.kind != TokenKind::End; token = preprocessor_.next()) {
      write_settings_before(sources().position_of(token.where));
      move_to(token.where, true);
      write_token(token);
      if (out_.size() > kMaxPreprocessedBytes) {
        workspace_.halt(Diag::PreprocessedTextTooLarge, token.where, kMaxPreprocessedBytes);
      }
    }
    write_settings_before(UINT32_MAX);
    end_line();
    return std::move(out_);
  }

 private:
  const SourceMap& sources() const { return workspace_.sources; }
  bool is_line_empty() const { return out_.empty() || out_.back() == '\n'; }

  void end_line() {
    if (is_line_empty()) return;
    out_ += '\n';
    ++line_;
  }

  // Moves the output on to a token's line, and never back: a macro's body follows its arguments, which may lie later.
  void move_to(Location where, bool indents) {
    const SourceMap::LineAndColumn place = sources().line_and_column_at(sources().position_of(where));
    for (; line_ < place.line; ++line_) out_ += '\n';
    if (indents && is_line_empty()) out_.append(place.column - 1, ' ');
  }

  // Tokens touch only where they did in the source, so that no two become one.
  void write_token(Token token) {
    const std::string_view text = sources().spelling(token.where);
    const bool is_computed = token.kind == TokenKind::IntLiteral && (text.front() < '0' || text.front() > '9');
    if (!is_line_empty() && out_.back() != ' ' && (text.data() != previous_end_ || is_computed)) out_ += ' ';
    if (is_computed) {
      out_ += std::to_string(token.value);
    } else {
      out_ += text;
    }
    previous_end_ = is_computed ? nullptr : text.data() + text.size();
  }

  void write_settings_before(uint32_t position) {
    const std::span<const Token> settings = preprocessor_.reader_.settings();
    while (next_setting_ < settings.size() && sources().position_of(settings[next_setting_].where) < position) {
      end_line();
      move_to(settings[next_setting_].where, false);
      out_.append("#").append(sources().spelling(settings[next_setting_].where));
      for (++next_setting_; !ends_line(settings[next_setting_]); ++next_setting_) write_token(settings[next_setting_]);
      ++next_setting_;
      end_line();
    }
  }

  Preprocessor& preprocessor_;
  Workspace& workspace_;
  std::string out_;
  uint32_t line_ = 1;
  size_t next_setting_ = 0;
  const char* previous_end_ = nullptr;
};

std::string preprocessed_text(Preprocessor& preprocessor) { return TextWriter(preprocessor).write(); }

}  // namespace glvet

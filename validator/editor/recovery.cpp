#include "editor/recovery.h"

#include <algorithm>
#include <iterator>

#include "known_names.h"

namespace glvet::editor {
namespace {

constexpr uint32_t kMostRepairs = 200;
constexpr size_t kMostTokensParsedAgain = 1U << 23;

// The repairs, from the gentlest. When an error comes back inside one, the next is tried.
enum class Remedy : uint8_t { FillOperand, EndStatement, DropStatement, DropDeclaration };

// What surrounds a token. All are indices of tokens.
struct Surroundings {
  struct Brace {
    size_t statement;        // the one that it is part of
    bool statement_goes_on;  // after its `}`, as for a struct or `do`
  };

  size_t declaration;  // the start of the outermost one, from which the parser can start again
  size_t statement;
  std::vector<Brace> braces{};
  std::vector<size_t> brackets{};  // each `(` and `[` that the statement has open
};

class Mender {
 public:
  Mender(std::vector<Token>& tokens, Preprocessor& preprocessor, Parser& parser, Shader& shader,
         const SourceMap& sources)
      : tokens_(tokens),
        preprocessor_(preprocessor),
        parser_(parser),
        shader_(shader),
        sources_(sources),
        trial_(shader.tree, sources),
        placeholder_(shader.tree.names.intern(kPlaceholder)) {}

  Recovered run() {
    Tree& tree = shader_.tree;
    const uint32_t exprs = tree.exprs.size();
    const uint32_t stmts = tree.stmts.size();
    size_t start = 0;
    size_t work = 0;
    for (uint32_t repairs = 0;; ++repairs) {
      const bool is_whole = parse_from(start).is_whole;
      tree.exprs.truncate(exprs);
      tree.stmts.truncate(stmts);
      if (is_whole) break;
      const auto at = static_cast<size_t>(preprocessor_.replay_position() - tokens_.data()) - 1;
      if (position(at) >= quiet_before_) std::ranges::move(trial_.take(), std::back_inserter(result_.errors));
      quiet_before_ = std::max(quiet_before_, position(at) + 1);
      const Surroundings around = surroundings(start, at);
      start = around.declaration;
      work += tokens_.size() - start;
      if (repairs == kMostRepairs || work > kMostTokensParsedAgain) {
        replace(start, tokens_.size() - 1, {});
        result_.errors.push_back(make_diagnostic(Diag::TooManyErrors, shader_.stage, {}, "", {}));
        break;
      }
      mend(around, at);
    }
    result_.externals = parse_from(0).externals;
    return std::move(result_);
  }

 private:
  using enum TokenKind;

  Parsed parse_from(size_t start) {
    trial_.reset(shader_.stage);
    preprocessor_.replay(&tokens_[start]);
    return parser_.parse(preprocessor_, shader_, sources_, trial_);
  }

  TokenKind kind(size_t at) const { return tokens_[at].kind; }
  bool is(size_t at, NameId name) const { return kind(at) == Identifier && tokens_[at].name() == name; }
  uint32_t position(size_t at) const { return sources_.position_of(tokens_[at].where); }
  bool starts_line(size_t at) const {
    return sources_.line_and_column_at(position(at)).line > sources_.line_and_column_at(position(at - 1)).line;
  }

  Surroundings surroundings(size_t start, size_t at) const {
    Surroundings around{start, start};
    for (size_t index = start; index < at; ++index) {
      bool ends_statement = kind(index) == Semicolon && around.brackets.empty();
      if (kind(index) == LeftParen || kind(index) == LeftBracket) {
        around.brackets.push_back(index);
      } else if ((kind(index) == RightParen || kind(index) == RightBracket) && !around.brackets.empty()) {
        around.brackets.pop_back();
      } else if (kind(index) == LeftBrace) {
        const bool goes_on = index > start && kind(index - 1) == Identifier && !is(index - 1, known_name("else"));
        around.braces.push_back({std::exchange(around.statement, index + 1), goes_on});
      } else if (kind(index) == RightBrace && !around.braces.empty()) {
        around.statement = around.braces.back().statement;
        ends_statement = !around.braces.back().statement_goes_on;
        around.braces.pop_back();
      }
      if (ends_statement) around.statement = index + 1;
      if (ends_statement && around.braces.empty()) around.declaration = index + 1;
    }
    return around;
  }

  // Where parsing can go on: after the statement's `;`, or at the `{` of its body, a `}` or End.
  size_t end_of_statement(const Surroundings& around, size_t at) const {
    const size_t first = around.brackets.empty() ? 0 : around.brackets.front();
    const bool is_in_for = first > 0 && is(first - 1, known_name("for"));
    bool owns_braces = false;  // as a struct, a block or a list of values in C's manner does
    for (size_t index = around.statement; index <= at; ++index) {
      owns_braces |= is(index, known_name("struct")) || is(index, known_name("uniform"));
    }
    auto parentheses = static_cast<int64_t>(around.brackets.size());
    for (size_t braces = 0; kind(at) != End; ++at) {
      if (kind(at) == LeftParen || kind(at) == LeftBracket) ++parentheses;
      if (kind(at) == RightParen || kind(at) == RightBracket) --parentheses;
      if (kind(at) == Semicolon && braces == 0 && (!is_in_for || parentheses <= 0)) return at + 1;
      if (kind(at) == LeftBrace) {
        const bool is_owned =
            braces > 0 || (at > 0 && (kind(at - 1) == Equal || (owns_braces && kind(at - 1) != RightParen)));
        if (!is_owned) break;
        ++braces;
      }
      if (kind(at) == RightBrace && braces-- == 0) break;
    }
    return at;
  }

  bool wants_operand(size_t at) const {
    if (kind(at) == LeftParen)
      return at == 0 || kind(at - 1) != Identifier ||
             word(tokens_[at - 1].name()).kind(preprocessor_.directives().version) == WordKind::Keyword;
    return kind(at) == LeftBracket ||
           (kind(at) >= Dot && kind(at) != Semicolon && kind(at) != PlusPlus && kind(at) != MinusMinus);
  }

  // `type name(...) {`, where a statement should be.
  bool starts_function(const Surroundings& around, size_t at) const {
    if (kind(at) != LeftBrace || around.braces.empty() || kind(at - 1) != RightParen) return false;
    size_t open = around.statement;
    while (open < at && kind(open) != LeftParen) ++open;
    return open >= around.statement + 2 && kind(open - 2) == Identifier && !is(open - 2, known_name("else"));
  }

  void replace(size_t from, size_t to, const std::vector<Token>& tokens) {
    for (size_t at = from; at < to; ++at) {
      if (kind(at) == Identifier) result_.dropped.push_back(tokens_[at].name());
    }
    const auto begin = tokens_.begin();
    tokens_.insert(tokens_.erase(begin + static_cast<ptrdiff_t>(from), begin + static_cast<ptrdiff_t>(to)),
                   tokens.begin(), tokens.end());
    end_of_repair_ = from + tokens.size();
  }

  void note_damage(size_t first, size_t last) {
    result_.damaged.emplace_back(sources_.offset_of(tokens_[first].where), sources_.offset_of(tokens_[last].where));
    quiet_before_ = std::max(quiet_before_, position(last) + 1);
  }

  void close_braces(const Surroundings& around, size_t at) {
    const Location where = kind(at) == End ? SourceMap::at(sources_.source_size()) : tokens_[at].where;
    replace(at, at, std::vector<Token>(around.braces.size(), {RightBrace, where, 0}));
  }

  // `f(a., b)`
  bool fill_operand(const Surroundings& around, size_t at) {
    const bool goes_on =
        kind(at) == RightParen || kind(at) == RightBracket || kind(at) == Comma || kind(at) == Semicolon;
    if (at == around.statement || !goes_on || !wants_operand(at - 1)) return false;
    note_damage(around.statement, at);
    replace(at, at, {{Identifier, tokens_[at - 1].where, placeholder_.index}});
    ++end_of_repair_;
    return true;
  }

  // Keeps what stands before the error, so that it still declares and mentions its names.
  bool end_statement(const Surroundings& around, size_t at) {
    if (starts_function(around, at) || (at == around.statement && kind(at) == End && !around.braces.empty())) {
      close_braces(around, around.statement);
      return true;
    }
    if (at == around.statement) return false;
    // An unfinished line has taken the next one's type for its operand.
    if (at > around.statement + 1 && kind(at) == Identifier && kind(at - 1) == Identifier && starts_line(at - 1) &&
        !starts_line(at)) {
      return end_statement(surroundings(around.declaration, at - 1), at - 1);
    }
    const bool is_new_line = starts_line(at) && kind(at) == Identifier;
    const size_t end = end_of_statement(around, at);
    const size_t resume = is_new_line ? at : end;
    const Location where = tokens_[at - 1].where;
    std::vector<Token> ending;
    if (wants_operand(at - 1)) ending.push_back({Identifier, where, placeholder_.index});
    for (size_t index = around.brackets.size(); index-- > 0;) {
      ending.push_back({kind(around.brackets[index]) == LeftParen ? RightParen : RightBracket, where, 0});
    }
    // Inside brackets, the next line may be more of this statement.
    if (!ending.empty() || resume > at) note_damage(around.statement, (around.brackets.empty() ? resume : end) - 1);
    const bool has_body = kind(resume) == LeftBrace && kind(resume - 1) != Semicolon;
    if (!has_body) ending.push_back({Semicolon, where, 0});
    replace(at, resume, ending);
    if (has_body) ++end_of_repair_;
    return true;
  }

  // A body whose head is dropped gets a made-up one, so that it is still checked.
  bool drop_statement(const Surroundings& around, size_t at) {
    const bool is_stray_brace = kind(at) == RightBrace && around.braces.empty();
    const size_t end = is_stray_brace ? at + 1 : end_of_statement(around, at);
    const Location where = tokens_[around.statement].where;
    const Token name{Identifier, where, placeholder_.index};
    const Token open{LeftParen, where, 0};
    const Token close{RightParen, where, 0};
    std::vector<Token> head;
    if (kind(end) == LeftBrace && (end == at || kind(end - 1) != Semicolon)) {
      head = around.braces.empty() ? std::vector{Token{Identifier, where, known_name("void").index}, name, open, close}
                                   : std::vector{Token{Identifier, where, known_name("if").index}, open, name, close};
    }
    if (end == around.statement && head.empty()) return false;
    note_damage(around.statement, std::max(end, around.statement + 1) - 1);
    replace(around.statement, end, head);
    return true;
  }

  void drop_declaration(const Surroundings& around, size_t at) {
    for (size_t depth = around.braces.size(); kind(at) != End;) {
      if (kind(at) == LeftBrace) ++depth;
      if (kind(at) == RightBrace && depth > 0) --depth;
      ++at;
      if (depth == 0) break;
    }
    // A struct's variables follow its `}`.
    if (kind(at) == Identifier && kind(at + 1) == Semicolon) ++at;
    replace(around.declaration, kind(at) == Semicolon ? at + 1 : at, {});
  }

  void mend(const Surroundings& around, size_t at) {
    const auto is_untried = [failed = at < end_of_repair_, last = remedy_, this](Remedy remedy) {
      remedy_ = remedy;
      return !failed || last < remedy;
    };
    if (is_untried(Remedy::FillOperand) && fill_operand(around, at)) return;
    if (is_untried(Remedy::EndStatement) && end_statement(around, at)) return;
    if (is_untried(Remedy::DropStatement) && drop_statement(around, at)) return;
    remedy_ = Remedy::DropDeclaration;
    drop_declaration(around, at);
  }

  std::vector<Token>& tokens_;
  Preprocessor& preprocessor_;
  Parser& parser_;
  Shader& shader_;
  const SourceMap& sources_;
  Diagnostics trial_;
  NameId placeholder_;
  Recovered result_;
  Remedy remedy_{};
  size_t end_of_repair_ = 0;
  uint32_t quiet_before_ = 0;  // a position: an error before it is one that was reported, in another form
};

}  // namespace

Recovered recover(std::vector<Token>& tokens, Preprocessor& preprocessor, Parser& parser, Shader& shader,
                  const SourceMap& sources) {
  return Mender(tokens, preprocessor, parser, shader, sources).run();
}

}  // namespace glvet::editor

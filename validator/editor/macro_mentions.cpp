#include "editor/macro_mentions.h"

#include <utility>
#include <vector>

#include "known_names.h"
#include "preprocess/text_scanner.h"

namespace glvet::editor {
namespace {

class MacroLister {
 public:
  MacroLister(const MacroTable& macros, Tree& tree, const SourceMap& sources, SymbolTable& table)
      : macros_(macros), tree_(tree), sources_(sources), table_(table), scanner_(tree, sources, 0) {}

  void run() {
    uses_.resize(tree_.names.size());
    for (MacroId id{1}; id.index < macros_.size() && !table_.is_full(); ++id.index) add(id);
    for (Token token = scanner_.next(); token.kind != TokenKind::End; token = scanner_.next()) {
      if (token.kind == TokenKind::Hash) {
        read_directive();
      } else if (const Use* use = use_of(token); use != nullptr && use->is_defined) {
        mention(token, *use);
      }
    }
  }

 private:
  // What a name means at the scanner's place.
  struct Use {
    MacroId macro{};  // its latest definition so far, or else its first
    bool is_defined = false;
    uint32_t parameter_of = 0;  // the last `#define` that had it as a parameter, counting from 1
  };

  std::string declaration_of(const Macro& macro) const {
    constexpr size_t kLongestBody = 300;
    std::string text = std::string("#define ").append(tree_[macro.name]);
    if (macro.kind == MacroKind::Predefined) {
      const bool varies = macro.name == known_name("__LINE__") || macro.name == known_name("__FILE__");
      return varies ? text : text.append(" ").append(std::to_string(macro.value));
    }
    if (macro.kind == MacroKind::Function) {
      text += '(';
      for (const Token parameter : macros_.parameters(macro)) {
        text.append(text.back() == '(' ? "" : ", ").append(tree_[parameter.name()]);
      }
      text += ')';
    }
    const size_t limit = text.size() + kLongestBody;
    Location after_last{};
    for (const Token token : macros_.body(macro)) {
      if (text.size() > limit) return text + " ...";
      const std::string_view spelled = sources_.spelling(token.where);
      text.append(token.where == after_last ? "" : " ").append(spelled);
      after_last = {token.where.raw + static_cast<uint32_t>(spelled.size())};
    }
    return text;
  }

  void add(MacroId id) {
    const Macro& macro = macros_[id];
    const Extent place = table_.place_of(macro.where, tree_[macro.name]);
    const uint32_t from = place.offset == kNone ? 0 : sources_.position_of(macro.where);
    entries_.push_back(table_.add({"macro", std::string(tree_[macro.name]), "", declaration_of(macro), place,
                                   table_.between(from, sources_.source_size())}));
    if (Use& use = uses_[macro.name.index]; !use.macro) use = {id, place.offset == kNone};
    if (place.offset == kNone) next_defined_ = id.index + 1;  // The host's and the predefined ones come first.
  }

  Use* use_of(Token token) {
    const bool is_macro = token.kind == TokenKind::Identifier && token.value < uses_.size() && uses_[token.value].macro;
    return is_macro ? &uses_[token.value] : nullptr;
  }

  void mention(Token token, const Use& use) {
    table_.mention_if_free(table_.place_of(token.where, tree_[token.name()]), entries_[use.macro.index]);
  }

  void mention_to_end_of_line(Token token) {
    for (; !ends_line(token); token = scanner_.next()) {
      const Use* use = use_of(token);
      if (use != nullptr && use->parameter_of != directive_count_) mention(token, *use);
    }
  }

  void read_directive() {
    ++directive_count_;
    const Token directive = scanner_.next();
    if (ends_line(directive)) return;
    switch (directive.kind == TokenKind::Identifier ? directive.value : 0) {
      case known_name("define").index: return read_definition(scanner_.next());
      case known_name("undef").index: return read_undefinition(scanner_.next());
      case known_name("if").index:
      case known_name("elif").index:
      case known_name("ifdef").index:
      case known_name("ifndef").index:
      case known_name("line").index: return mention_to_end_of_line(scanner_.next());
      default: return scanner_.skip_line();
    }
  }

  void read_definition(Token name) {
    if (ends_line(name)) return;
    if (Use* use = use_of(name)) {
      if (next_defined_ < entries_.size() && macros_[MacroId{next_defined_}].where == name.where) {
        *use = {MacroId{next_defined_++}, true};
      }
      mention(name, *use);
    }
    const Location after_name = SourceMap::at(scanner_.position());
    Token token = scanner_.next();
    if (token.kind == TokenKind::LeftParen && token.where == after_name) {
      for (; token.kind != TokenKind::RightParen && !ends_line(token); token = scanner_.next()) {
        if (Use* use = use_of(token)) use->parameter_of = directive_count_;
      }
    }
    mention_to_end_of_line(token);
  }

  void read_undefinition(Token name) {
    // One in an inactive branch ends nothing, so this looks only at macros that did end.
    if (const Use* use = use_of(name); use != nullptr && macros_.find(name.name()) != use->macro) {
      Extent& scope = table_[entries_[use->macro.index]].scope;
      scope.length = std::max(static_cast<int32_t>(sources_.offset_of(name.where)) - scope.offset, 0);
    }
    mention_to_end_of_line(name);
  }

  const MacroTable& macros_;
  Tree& tree_;
  const SourceMap& sources_;
  SymbolTable& table_;
  TextScanner scanner_;
  std::vector<int32_t> entries_{kNone};  // by MacroId
  std::vector<Use> uses_;                // by NameId
  uint32_t next_defined_ = 1;
  uint32_t directive_count_ = 0;
};

}  // namespace

void list_macros(const MacroTable& macros, Tree& tree, const SourceMap& sources, SymbolTable& table) {
  MacroLister(macros, tree, sources, table).run();
}

}  // namespace glvet::editor

#include "editor/builtin_list.h"

#include "editor/describe.h"
#include "syntax/parser.h"

namespace glvet::editor {
namespace {

// A word's kind for the editor; empty for a plain name or a reserved word.
std::string_view kind_of_word(NameId name, const Directives& directives) {
  Token token{TokenKind::Identifier, {}, name.index};
  const WordRole role = classify_word(token, directives);
  if (role == WordRole::Type) return "type";
  const bool is_keyword = word(name).kind(directives.version) == WordKind::Keyword;
  return is_keyword || role == WordRole::Qualifier || role == WordRole::Layout ? "keyword" : "";
}

}  // namespace

void list_builtins(const Shader& shader, const Directives& directives, SymbolTable& table) {
  const auto add_offered = [&](const auto& rows) {
    for (const auto& row : rows) {
      const Extension extension = row.availability.extension;
      if (row.availability.covers(directives.version, shader.stage) &&
          (extension == Extension::None || directives.enabled.has(extension))) {
        table.add(entry_for(shader, row));
      }
    }
  };
  for (NameId name{1}; name.index < kKnownNames.size(); ++name.index) {
    const std::string_view kind = kind_of_word(name, directives);
    const bool is_out_of_stage = name == known_name("discard")     ? shader.stage == Stage::Vertex
                                 : name == known_name("attribute") ? shader.stage == Stage::Fragment
                                                                   : false;
    if (!kind.empty() && !is_out_of_stage) table.add({kind, std::string(shader.tree[name])});
    add_offered(builtin_variables_named(name));
    add_offered(overloads_named(name));
  }
  for (const ExtensionInfo& row : kExtensions) {
    if (row.exists_in(directives.version) && shader.environment->grants(row.id)) {
      table.add({"extension", std::string(row.directive), "", std::string(row.webgl_name)});
    }
  }
}

}  // namespace glvet::editor

#include "macros.h"

#include <string_view>

#include "known_names.h"

namespace glvet {

void MacroTable::reset(bool is_desktop) {
  is_desktop_ = is_desktop;
  for (uint32_t index = 1; index < macros_.size(); ++index) by_name_[macros_[MacroId{index}].name.index] = {};
  macros_.truncate();
  tokens_.clear();
  tested_.clear();
}

MacroId MacroTable::test(NameId name) {
  if (name.index >= tested_.size()) tested_.resize(size_t{names_.size()} * 2);
  tested_[name.index] = true;
  return find(name);
}

void MacroTable::bind(NameId name, MacroId macro) {
  if (name.index >= by_name_.size()) by_name_.resize(size_t{names_.size()} * 2);
  by_name_[name.index] = macro;
}

void MacroTable::predefine(NameId name, int32_t value) {
  bind(name, macros_.add({.name = name, .value = value, .kind = MacroKind::Predefined}));
}

void MacroTable::define(std::span<const Token> line) {
  const Token name = line.front();
  if (!may_define(name)) return;
  Macro macro{.name = name.name(), .where = name.where, .first = static_cast<uint32_t>(tokens_.size())};
  line = line.subspan(1);
  const bool has_parameters =
      line.front().kind == TokenKind::LeftParen && line.front().where.raw == name.where.raw + names_[macro.name].size();
  const bool is_well_formed = !has_parameters || read_parameters(line, macro);
  if (is_well_formed) read_body(line, macro);
  if (kHasDesktop && is_desktop_) mark_pastes(macro);
  for (uint32_t index = 0; index < macro.parameter_count; ++index) {
    parameter_numbers_[tokens_[macro.first + index].value] = 0;
  }

  const MacroId earlier = find(macro.name);
  if (is_well_formed && !earlier) {
    bind(macro.name, macros_.add(macro));
    return;
  }
  if (is_well_formed && !is_same(macros_[earlier], macro)) {
    diagnostics_.report(Diag::MacroRedefined, name.where, {macro.name});
    diagnostics_.report(Diag::MacroDefinedHere, macros_[earlier].where, {macro.name});
  }
  tokens_.resize(macro.first);
}

bool MacroTable::may_define(Token name) {
  const std::string_view text = names_[name.name()];
  if (macros_[find(name.name())].kind == MacroKind::Predefined) {
    diagnostics_.report(Diag::PredefinedMacroChanged, name.where, {name.name()});
    return false;
  }
  if (name.name() == known_name("defined") || text.starts_with("GL_")) {
    diagnostics_.report(Diag::ReservedMacroName, name.where);
    return false;
  }
  if (text.find("__") != std::string_view::npos) diagnostics_.report(Diag::MacroNameUnderscores, name.where);
  return true;
}

// Browsers allow a comma after the last parameter.
bool MacroTable::read_parameters(std::span<const Token>& line, Macro& macro) {
  macro.kind = MacroKind::Function;
  if (parameter_numbers_.size() < names_.size()) parameter_numbers_.resize(names_.size());
  size_t at = 1;
  while (line[at].kind == TokenKind::Identifier) {
    const Token parameter = line[at++];
    if (parameter_numbers_[parameter.value] != 0) {
      diagnostics_.report(Diag::DuplicateMacroParameter, parameter.where, {parameter.name()});
      return false;
    }
    tokens_.push_back(parameter);
    parameter_numbers_[parameter.value] = ++macro.parameter_count;
    if (line[at].kind != TokenKind::Comma) break;
    ++at;
  }
  if (line[at].kind != TokenKind::RightParen || (is_desktop_ && line[at - 1].kind == TokenKind::Comma)) {
    diagnostics_.report(Diag::MalformedMacroParameters, line[at].where);
    return false;
  }
  line = line.subspan(at + 1);
  return true;
}

void MacroTable::read_body(std::span<const Token> line, Macro& macro) {
  macro.body_size = static_cast<uint32_t>(line.size() - 1);
  for (const Token token : line.first(macro.body_size)) {
    const bool may_be_parameter = macro.parameter_count > 0 && token.kind == TokenKind::Identifier;
    const uint32_t number = may_be_parameter ? parameter_numbers_[token.value] : 0;
    tokens_.push_back(number == 0 ? token : Token{TokenKind::Parameter, token.where, number - 1});
  }
}

// Whether two definitions have the same spellings, with white space between the same tokens of the body.
bool MacroTable::is_same(const Macro& first, const Macro& second) const {
  if (first.kind != second.kind || first.parameter_count != second.parameter_count) return false;
  if (first.body_size != second.body_size) return false;
  const uint32_t count = first.parameter_count + first.body_size;
  for (uint32_t index = 0; index < count; ++index) {
    const Token* one = &tokens_[first.first + index];
    const Token* other = &tokens_[second.first + index];
    const std::string_view text = sources_.spelling(one->where);
    if (text != sources_.spelling(other->where)) return false;
    const auto touches_next = [&](const Token* token) { return token[1].where.raw == token->where.raw + text.size(); };
    if (index >= first.parameter_count && index + 1 < count && touches_next(one) != touches_next(other)) return false;
  }
  return true;
}

void MacroTable::undefine(Token name) {
  const MacroId id = find(name.name());
  if (is_desktop_ && !id && names_[name.name()].starts_with("GL_"))
    diagnostics_.report(Diag::ReservedMacroName, name.where);
  if (!id) return;
  if (macros_[id].kind == MacroKind::Predefined) {
    diagnostics_.report(Diag::PredefinedMacroChanged, name.where, {name.name()});
  } else if (macros_[id].invoked) {
    diagnostics_.report(Diag::MacroUndefinedInCall, name.where, {name.name()});
  } else {
    bind(name.name(), {});
  }
}

}  // namespace glvet

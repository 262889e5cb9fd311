// #version, #extension and #pragma. No macro is expanded in them.
#include <algorithm>
#include <initializer_list>
#include <string>

#include "directive_reader.h"
#include "known_names.h"

namespace glvet {
namespace {

using enum TokenKind;

bool is_word(Token token, NameId word) { return token.kind == Identifier && token.name() == word; }

// Whether the line, apart from its end, has just these tokens.
bool has_form(std::span<const Token> line, std::initializer_list<TokenKind> kinds) {
  return std::ranges::equal(line.first(line.size() - 1), kinds, {}, &Token::kind);
}

// Unrequested for any other word.
ExtensionBehavior behavior_named(NameId word) {
  if (word == known_name("require") || word == known_name("enable")) return ExtensionBehavior::Enable;
  if (word == known_name("warn")) return ExtensionBehavior::Warn;
  return word == known_name("disable") ? ExtensionBehavior::Disable : ExtensionBehavior::Unrequested;
}

const Language* language_named(uint32_t number, std::string_view profile) {
  const auto found = std::ranges::find_if(kLanguages, [&](const Language& row) {
    return row.number == number && (row.profile == profile || (profile.empty() && row.profile == "core"));
  });
  return number != 0 && found != kLanguages.end() ? &*found : nullptr;
}

std::span<const ExtensionInfo> extensions_of(Spec spec) {
  return spec == Spec::Desktop ? std::span<const ExtensionInfo>(kDesktopExtensions) : kExtensions;
}

const ExtensionInfo* extension_named(std::string_view name, Spec spec) {
  // Browsers take the older name in the directive, though it is no macro.
  if (name == "GL_OVR_multiview" && spec != Spec::Desktop) return &info(Extension::Multiview);
  const std::span<const ExtensionInfo> extensions = extensions_of(spec);
  const auto found = std::ranges::find(extensions, name, &ExtensionInfo::directive);
  return found != extensions.end() ? &*found : nullptr;
}

std::string_view why_unavailable(const ExtensionInfo* extension, Spec spec, Version version) {
  if (spec == Spec::Desktop) return "it is not one of the seven that glvet has for desktop GLSL";
  if (extension == nullptr) return "WebGL has no extension of that name";
  if (!extension->specs.has(spec)) return spec == Spec::WebGL1 ? "it needs WebGL 2" : "it exists only in WebGL 1";
  if (!extension->exists_in(version)) return "it needs '#version 300 es'";
  return "the page has not enabled it with getExtension";
}

}  // namespace

void DirectiveReader::read_version(Token directive) {
  const std::span<const Token> line = read_line();
  const uint32_t number = line[0].kind == IntLiteral || line[0].kind == Unsigned ? line[0].value : 0;
  const bool has_profile = line.size() == 3 && line[1].kind == Identifier;
  const std::string_view profile = has_profile ? workspace_.names[line[1].name()] : "";
  const Language* language = line.size() == 2 || has_profile ? language_named(number, profile) : nullptr;
  if (language == nullptr || language->traits.has(Trait::Desktop) != workspace_.is_desktop) {
    if (workspace_.is_desktop) {
      report(Diag::DesktopVersion, directive,
             {language != nullptr ? "for GLSL ES choose 'webgl1' or 'webgl2'"
                                  : "lower the version if the shader needs nothing later"});
    } else {
      report(Diag::UnsupportedVersion, directive);
      if (language != nullptr) report(Diag::NoteDesktopSpec, directive, {"#version " + std::to_string(number)});
    }
    // Judging the rest by another version's rules would bury this error.
    workspace_.halt();
    return;
  }
  keep_setting(directive);
  directives_.version = language->version;
  if (!language->traits.has(Trait::NeedsWebGL2)) return;
  if (environment_->spec == Spec::WebGL1) report(Diag::VersionNeedsWebGL2, directive);
  if (!workspace_.sources.is_first_line(workspace_.lexer.position())) report(Diag::VersionNotOnFirstLine, directive);
}

void DirectiveReader::read_extension(Token directive) {
  const std::span<const Token> line = read_line();
  const ExtensionBehavior behavior =
      has_form(line, {Identifier, Colon, Identifier}) ? behavior_named(line[2].name()) : ExtensionBehavior::Unrequested;
  if (behavior == ExtensionBehavior::Unrequested) {
    report(Diag::MalformedExtension, directive);
    return;
  }
  keep_setting(directive);
  check_extension_placement(directive, behavior);
  if (is_word(line[0], known_name("all"))) {
    set_all_extensions(line[0], behavior);
  } else {
    set_extension(line[0], behavior, is_word(line[2], known_name("require")));
  }
}

void DirectiveReader::check_extension_placement(Token directive, ExtensionBehavior behavior) {
  if (!first_code_) return;
  const bool is_tolerated = environment_->spec == Spec::WebGL1 && behavior != ExtensionBehavior::Disable;
  report(is_tolerated ? Diag::LateExtension : Diag::ExtensionAfterCode, directive);
  workspace_.report(Diag::CodeStartsHere, first_code_);
}

void DirectiveReader::set_all_extensions(Token name, ExtensionBehavior behavior) {
  if (behavior == ExtensionBehavior::Enable) {
    report(Diag::AllExtensionsEnabled, name);
    return;
  }
  const uint32_t offset = workspace_.sources.offset_of(name.where);
  for (const ExtensionInfo& extension : extensions_of(environment_->spec)) {
    directives_.named.add(extension.id);
    if (is_available(extension)) directives_.set_behavior(extension.id, offset, behavior);
  }
}

void DirectiveReader::set_extension(Token name, ExtensionBehavior behavior, bool required) {
  const ExtensionInfo* extension = extension_named(workspace_.names[name.name()], environment_->spec);
  if (extension != nullptr) directives_.named.add(extension->id);
  if (extension != nullptr && is_available(*extension)) {
    if (required) directives_.required.add(extension->id);
    directives_.set_behavior(extension->id, workspace_.sources.offset_of(name.where), behavior);
    return;
  }
  report(required ? Diag::RequiredExtensionUnavailable : Diag::ExtensionIgnored, name,
         {name.name(), why_unavailable(extension, environment_->spec, directives_.version)});
}

bool DirectiveReader::is_available(const ExtensionInfo& extension) const {
  return environment_->grants(extension.id) && (workspace_.is_desktop || extension.exists_in(directives_.version));
}

void DirectiveReader::read_pragma(Token directive) {
  std::span<const Token> line = read_line();
  const bool is_standard = is_word(line[0], known_name("STDGL"));
  if (is_standard) line = line.subspan(1);
  if (line.size() == 1) return;
  const bool has_value = has_form(line, {Identifier, LeftParen, Identifier, RightParen});
  if (!has_value && !has_form(line, {Identifier})) {
    report(Diag::UnknownPragma, line[0]);
    return;
  }
  keep_setting(directive);
  const NameId name = line[0].name();
  const NameId value = has_value ? line[2].name() : NameId{};
  if (is_standard) {
    if (name != known_name("invariant") || value != known_name("all")) return;
    // GLSL 1.10 has no invariance, and ignores it.
    if (word(known_name("invariant")).kind(directives_.version) != WordKind::Keyword) return;
    directives_.invariant_all = true;
    if (workspace_.is_desktop && stage_ == Stage::Fragment) {
      report(Diag::QualifierNotAllowed, line[0], {"'#pragma STDGL invariant(all)'", "a fragment shader"});
    }
    if (!has(directives_.version, Trait::MatchingInvariance) && stage_ == Stage::Fragment) {
      report(Diag::InvariantAllInFragment, line[0]);
    }
  } else if (name != known_name("optimize") && name != known_name("debug")) {
    report(Diag::UnknownPragma, line[0]);
  } else if (value != known_name("on") && value != known_name("off")) {
    workspace_.is_desktop ? report(Diag::UnknownPragma, line[0]) : report(Diag::InvalidPragmaValue, line[0], {name});
  } else if (workspace_.is_desktop) {
    directives_.global_pragmas.push_back(line[0].where);
  }
}

void DirectiveReader::keep_setting(Token directive) {
  settings_.push_back(directive);
  settings_.insert(settings_.end(), line_.begin(), line_.end());
}

}  // namespace glvet

#include "assembly.h"

#include <algorithm>

#include "text/glslify.h"
#include "text/preludes.h"
#include "text/three.h"

namespace project {
namespace {

bool mentions(const MappedText& text, std::string_view part) { return text.text().find(part) != std::string::npos; }

// Bundlers drop the blanks and comments before `#version`, which a browser would refuse.
MappedText from_version_on(MappedText text) {
  const std::string_view version = version_line(text.text());
  if (version.empty()) return text;
  MappedText rest;
  rest.append(text, text.offset_of(version));
  return rest;
}

}  // namespace

Assembly::Assembly(const Draft& draft) : draft_(draft), bundled_(draft.text) {
  const bool is_glsl = !draft.is_bytecode && draft.choices.settings.word("sourceForm") != "tree";
  const bool names_files = mentions(bundled_, "include") || mentions(bundled_, "pragma");
  if (!is_glsl || (!names_files && draft.choices.preludes.empty() && draft.guessed_preludes.empty())) return;
  finder_.emplace(reach_.emplace(draft.name, draft.choices.granted), draft.choices.include_folders);
  if (!names_files) return;
  bundled_ = bundle(draft.text);
  with_chunks_ = resolve_chunks(bundled_, *finder_);
  has_chunks_ = with_chunks_.text() != bundled_.text();
}

MappedText Assembly::bundle(const MappedText& text) {
  MappedText bundled = resolve_includes(text, *finder_);
  if (mentions(bundled, "glslify")) bundled = resolve_glslify(bundled, *finder_);
  if (bundled.text() == text.text()) return text;
  return from_version_on(std::move(bundled));
}

std::vector<Wrapping> Assembly::wrappings() const {
  const Choices& choices = draft_.choices;
  if (draft_.is_bytecode || choices.settings.word("sourceForm") == "tree") return {{}};
  std::vector<std::vector<std::string>> lists;
  for (const std::string& guess : draft_.guessed_preludes) lists.emplace_back(guess.empty() ? 0 : 1, guess);
  if (!choices.preludes.empty() || lists.empty()) lists = {choices.preludes};

  std::vector<Wrapping> wrappings;
  const bool is_library = choices.is_library && !always_has_main(bundled_.text());
  const std::string_view spec = choices.settings.has("spec") ? choices.settings.word("spec") : "";
  for (const std::vector<std::string>& list : lists) {
    // A material's `glslVersion` decides between three.js's two, and a file does not show it.
    for (const char* three : {"three-glsl1", "three-glsl3"}) {
      std::vector<std::string> preludes = list;
      std::ranges::replace(preludes, std::string("three"), std::string(three));
      if (!is_library) wrappings.push_back({preludes});
      if (is_library && (spec.empty() || spec == "webgl2")) wrappings.push_back({preludes, Wrapping::LibraryEs300});
      if (is_library && spec != "webgl2") wrappings.push_back({preludes, Wrapping::LibraryEs100});
      if (preludes == list) break;
    }
  }
  return wrappings;
}

MappedText Assembly::read_prelude(const std::string& name) {
  if (is_built_in_prelude(name))
    return built_in_prelude(name, draft_.stage, *draft_.text.place_of(0, 0).file, *finder_);
  const Reach::Opened& opened = reach_->open(located(name));
  if (!opened.file) {
    const std::string why = opened.problem.empty() ? "it is no file, and not three or shadertoy" : opened.problem;
    host::refuse("cannot read the prelude " + in_quotes(name) + ": " + why, name);
  }
  return resolve_chunks(bundle(MappedText(opened.file)), *finder_);
}

Assembly::Wrapped Assembly::wrap(const Wrapping& wrapping, const Settings& settings) {
  MappedText text = has_chunks_ ? with_chunks_ : bundled_;
  if (std::ranges::any_of(wrapping.preludes, is_three_prelude) && mentions(text, "unroll_loop_start")) {
    Finder budget(*reach_, {});  // Each wrapping unrolls anew.
    text = unroll_marked_loops(text, budget, [&](std::string_view macro) {
      std::string value(three_count(macro));
      for (const Setting& setting : settings.all()) {
        if (!value.empty() && setting.option->key == "defines" && setting.name == macro) value = setting.text;
      }
      return value;
    });
  }
  const size_t own_size = text.size();
  for (auto name = wrapping.preludes.rbegin(); name != wrapping.preludes.rend(); ++name) {
    text = wrap_in_prelude(text, read_prelude(*name));
  }
  if (wrapping.kind != Wrapping::Whole) text = wrap_as_library(text, wrapping.kind == Wrapping::LibraryEs300);
  const size_t lead = text.size() - std::min(own_size, text.size());
  return {std::move(text), lead};
}

}  // namespace project

#include "judge.h"

#include <algorithm>
#include <array>
#include <list>

#include "assembly.h"
#include "bytecode.h"
#include "text/preludes.h"

namespace project {
namespace {

using glvet::Severity;

bool is_error(const glvet::Diagnostic& diagnostic) { return diagnostic.severity() == Severity::Error; }

// A file's settings, with the defaults that files have and requests don't.
Settings settings_for(Command command, const Choices& choices) {
  Settings settings;
  if (!choices.settings.has("extensions")) settings.add_text("extensions", "any");
  if (!choices.settings.has("warnings")) settings.add_text("warnings", "portability");
  const bool makes_code = command != Command::Check && command != Command::Preprocess;
  for (const Setting& setting : choices.settings.all()) {
    if (makes_code || setting.option->scope != glvet::OptionScope::Code) settings.add(setting);
  }
  // Names and activity depend on -O and --minify, which act only when there is code.
  if (settings.is_on("ship") || (command == Command::Reflect && settings.has("switches")))
    choose_default_target(settings);
  if (command == Command::Translate && settings.word("target") == "none") {
    const std::vector<std::string_view> targets = glvet::catalog(glvet::Catalog::Targets);
    host::refuse("translate needs --to TARGET; choose from " + join(std::span(targets).subspan(1)));
  }
  return settings;
}

std::string_view undeclared_name(const glvet::Diagnostic& diagnostic, const Source& source) {
  if (diagnostic.name() != "undeclared-identifier") return {};
  return Scanner(std::string_view(source.text).substr(diagnostic.offset())).next().text;
}

// One error in place of the many that an engine's shader or a library gets by itself; none if it is neither.
std::vector<Message> missing_option_error(const Job& job, const Source& source, const glvet::Result& result,
                                          bool has_chunks) {
  constexpr std::array kNamesOfThree = {"projectionMatrix", "modelViewMatrix", "modelMatrix",
                                        "viewMatrix",       "normalMatrix",    "cameraPosition"};
  const std::vector<glvet::Diagnostic> diagnostics = result.diagnostics();
  const auto first = std::ranges::find_if(diagnostics, is_error);
  if (first == diagnostics.end() || first->name() == "error-directive") return {};
  const auto error = [&](std::string_view name, std::string text, std::string_view part) {
    return error_at(std::string(name), std::move(text), job, source.stage,
                    static_cast<size_t>(part.data() - source.text.data()), part.size());
  };
  const bool has_main = !find_word(source.text, "main").empty();
  if (const std::string_view image = find_word(source.text, "mainImage"); !has_main && !image.empty()) {
    return error("missing-main", "the shader has 'mainImage' and no 'main'; give --prelude shadertoy", image);
  }
  for (const glvet::Diagnostic& diagnostic : diagnostics) {
    const std::string_view name = undeclared_name(diagnostic, source);
    if (std::ranges::count(kNamesOfThree, name) == 0) continue;
    return error(
        diagnostic.name(),
        in_quotes(name) + " is not declared; for three.js's ShaderMaterial, which declares it, give --prelude three",
        name);
  }
  const bool lacks_context = first->name() == "missing-main" || first->name() == "missing-precision" ||
                             first->name() == "undeclared-identifier";
  if (has_main && has_chunks && (lacks_context || first->name() == "undefined-in-directive")) {
    const std::string_view main = find_word(source.text, "main");
    return error(first->name(),
                 "the shader includes chunks of three.js, which need its declarations; give --prelude three", main);
  }
  const std::string_view start = Scanner(source.text).rest();
  if (has_main || !lacks_context || start.empty()) return {};
  return error("missing-main",
               "the shader has no 'void main()'; give --library if others include it, or --prelude FILE if an engine "
               "completes it",
               start.substr(0, 0));
}

void promote_warnings(Outcome& outcome) {
  for (std::vector<Message>& messages : outcome.messages) {
    for (Message& message : messages) {
      if (message.severity != Severity::Warning) continue;
      message.severity = Severity::Error;
      outcome.has_promoted_warning = true;
    }
  }
}

class Trial {
 public:
  Trial(glvet::Compiler& compiler, const Invocation& invocation, const std::vector<Draft>& drafts)
      : compiler_(compiler), invocation_(invocation), drafts_(drafts) {
    for (const Draft& draft : drafts) {
      const Assembly& assembly = assemblies_.emplace_back(draft);
      wrappings_.push_back(assembly.wrappings());
      settings_.push_back(settings_for(invocation.command, draft.choices));
      const Wrapping& first = wrappings_.back().front();
      const bool is_part = !first.preludes.empty() || first.kind != Wrapping::Whole || assembly.has_chunks();
      ships_text_ =
          ships_text_ || (is_part && invocation.command == Command::Translate && settings_.back().is_on("ship"));
    }
  }

  // Tries each wrapping, and keeps the first that is valid, or else the one that got furthest.
  Judgement run() {
    std::optional<Attempt> best;
    for (size_t index = 0; index < std::max(wrappings_.front().size(), wrappings_.back().size()); ++index) {
      Attempt next = attempt(index);
      if (!best || next.progress > best->progress) best = std::move(next);
      if (best->judgement.outcome.exit() != Exit::Refused) break;
    }
    if (!ships_text_ && cannot_keep_macros(best->judgement.outcome)) {
      ships_text_ = true;
      return run();
    }
    finish(*best);
    return std::move(best->judgement);
  }

 private:
  struct Attempt {
    Judgement judgement;
    size_t index = 0;
    uint64_t progress = 0;
  };

  const Wrapping& wrapping_of(size_t draft, size_t index) const {
    return wrappings_[draft][std::min(index, wrappings_[draft].size() - 1)];
  }

  // The minifier can keep whether a macro is defined, but not its value.
  bool cannot_keep_macros(const Outcome& outcome) const {
    const auto is_refusal = [](const Message& message) {
      return message.name == "question-not-kept" || message.name == "not-shippable";
    };
    return invocation_.command == Command::Translate &&
           std::ranges::any_of(settings_, [](const Settings& settings) { return settings.has("keep"); }) &&
           std::ranges::any_of(outcome.messages,
                               [&](const auto& messages) { return std::ranges::any_of(messages, is_refusal); });
  }

  Job empty_job() const {
    const Command command = invocation_.command;
    // A compile counts no resources, but whoever names a device is asking whether the shader fits it.
    const bool names_device = settings_[0].has("preset") || settings_[0].has("limits");
    Job job = {.sources = {},
               .preprocess = command == Command::Preprocess || command == Command::Disassemble,
               .reflect = command == Command::Reflect || (command == Command::Check && names_device)};
    if (command == Command::Tree) job.tree_after = invocation_.pass;
    return job;
  }

  Attempt attempt(size_t index) {
    Attempt made = {{empty_job(), {}, {}}, index};
    Job& job = made.judgement.job;
    std::vector<size_t> leads;
    for (size_t at = 0; Assembly & assembly : assemblies_) {
      Settings settings = settings_[at];
      if (ships_text_) {
        settings.remove("target");
        settings.remove("switches");
      }
      const auto [text, lead] = assembly.wrap(wrapping_of(at, index), settings);
      const Draft& draft = drafts_[at++];
      job.sources.push_back({draft.name, draft.stage, text.text(), draft.is_bytecode,
                             draft.is_bytecode ? TextMap() : TextMap(text), settings});
      leads.push_back(lead);
    }
    if (!invocation_.choices.stage && is_effect(job.sources[0])) {
      if (job.tree_after) host::refuse("an effect has two stages; choose one with --stage");
      expand_effect(compiler_, settings_[0], job.reflect || invocation_.command == Command::Check, job);
    }

    Outcome& outcome = made.judgement.outcome;
    do {
      const Settings of_link = *job.sources[0].settings;
      outcome = run_job(compiler_, of_link, job);
    } while (define_what_three_would(job, outcome, index));

    constexpr uint64_t kWhole = uint64_t{1} << 40;
    made.progress = outcome.exit() == Exit::Refused ? 0 : 4 * kWhole;
    for (size_t at = 0; at < leads.size(); ++at) {
      const std::vector<glvet::Diagnostic> diagnostics = outcome.stages[at].diagnostics();
      const auto first = std::ranges::find_if(diagnostics, is_error);
      made.progress +=
          first == diagnostics.end() ? kWhole : first->offset() - std::min<size_t>(first->offset(), leads[at]);
    }
    return made;
  }

  // three.js declares `instanceMatrix` and its like only for some meshes and renderers, which a shader that uses one
  // presumably has. Gives whether it defined a macro.
  bool define_what_three_would(Job& job, const Outcome& outcome, size_t index) const {
    bool has_defined = false;
    for (size_t at = 0; at < drafts_.size(); ++at) {
      if (std::ranges::none_of(wrapping_of(at, index).preludes, is_three_prelude)) continue;
      for (const glvet::Diagnostic& diagnostic : outcome.stages[at].diagnostics()) {
        const std::string_view name = undeclared_name(diagnostic, job.sources[at]);
        const std::string_view macro = name.empty() ? name : three_macro_for(name);
        if (macro.empty() || job.sources[at].settings->defines(macro)) continue;
        for (Source& source : job.sources) source.settings->define(macro, "");
        has_defined = true;
      }
    }
    return has_defined;
  }

  void finish(Attempt& best) const {
    auto& [job, outcome, bundled, was_swapped] = best.judgement;
    for (size_t at = 0; const Assembly& assembly : assemblies_) {
      const Wrapping& wrapping = wrapping_of(at, best.index);
      const bool is_bare = wrapping.preludes.empty() && drafts_[at].guessed_preludes.empty() &&
                           wrapping.kind == Wrapping::Whole && !drafts_[at].is_bytecode &&
                           settings_[at].word("sourceForm") != "tree" && !job.preprocess;
      if (is_bare && outcome.stages[at].status() == glvet::Status::Refused) {
        std::vector<Message> single =
            missing_option_error(job, job.sources[at], outcome.stages[at], assembly.has_chunks());
        if (!single.empty()) outcome.messages[at] = std::move(single);
      }
      bundled.push_back(assembly.bundled().text());
      ++at;
    }
    if (std::ranges::any_of(drafts_, [](const Draft& draft) { return draft.choices.warnings_are_errors; }))
      promote_warnings(outcome);
    if (!ships_text_ || outcome.exit() != Exit::Valid) return;
    for (const std::string& text : bundled) outcome.shipped.push_back(without_blanks(text));
  }

  glvet::Compiler& compiler_;
  const Invocation& invocation_;
  const std::vector<Draft>& drafts_;
  std::list<Assembly> assemblies_;
  std::vector<std::vector<Wrapping>> wrappings_;
  std::vector<Settings> settings_;
  // The page adds text that glvet can't see, so every name and directive must stay, and only blanks and comments go.
  bool ships_text_ = false;
};

}  // namespace

Judgement judge(glvet::Compiler& compiler, const Invocation& invocation, std::vector<Draft> drafts) {
  const bool swaps = drafts.front().stage > drafts.back().stage;
  if (swaps) std::ranges::reverse(drafts);
  Judgement judgement = Trial(compiler, invocation, drafts).run();
  judgement.was_swapped = swaps;
  return judgement;
}

}  // namespace project

#pragma once

#include <string>
#include <string_view>

#include "interface.h"
#include "link/collect_interface.h"
#include "text/tree_printer.h"
#include "translator.h"
#include "validator.h"
#include "verify/verify.h"

namespace glvet {

inline TranslateOptions to_essl(Switches switches = default_switches()) {
  TranslateOptions options;
  options.target = Target::Essl;
  options.switches = switches;
  return options;
}

inline TranslateOptions with_every_pass() {
  TranslateOptions options = to_essl();
  for (uint8_t index = 0; index < static_cast<uint8_t>(Switch::Count); ++index) options.switches.add(Switch{index});
  options.switches.remove(Switch::Optimize);
  options.switches.remove(Switch::Minify);
  options.switches.remove(Switch::Ship);
  options.loop_budget = 1'234'567;
  return options;
}

inline TranslateOptions optimizing(TranslateOptions options) {
  options.switches.add(Switch::Optimize);
  return options;
}

// `form` is Switch::Minify or Switch::Ship.
inline TranslateOptions shortening(TranslateOptions options, Switch form) {
  options.switches.add(form);
  return options;
}

// Translates with the verifier after each pass, and validates the result again if it is ESSL.
class VerifiedTranslator {
 public:
  struct Result {
    bool is_valid = false;
    std::string code;
    std::string faults;
  };

  Result translate(std::string_view source, Stage stage, Environment environment, TranslateOptions options) {
    const auto shader = validator_.validate(source, stage, environment);
    if (!shader) return {false, "", log()};
    PassVerifier verifier;
    options.observer = verifier.observer();
    options.reads_desktop = environment.spec == Spec::Desktop;
    ShaderInterface interface = collect_interface(*shader, validator_.sources());
    const auto code = translator_.translate(*shader, options, interface, validator_.diagnostics());
    // A target may lack what a desktop shader needs.
    if (!code) return {!options.reads_desktop, "", log()};

    std::string faults = verifier.take_faults();
    environment.language_rules_only = true;
    if (!has_trait(options.target, TargetTrait::Es)) return {true, code->bytes, faults};
    if (info(options.target).version != 0 || options.reads_desktop) environment.spec = Spec::WebGL2;
    if (!validator_.validate(code->bytes, stage, environment)) faults += "the output is refused:\n" + log();
    return {true, code->bytes, faults};
  }

  // Empty unless the shader is valid, and its text form is refused or gives other code.
  std::string round_trip_faults(std::string_view source, Stage stage, const Environment& environment) {
    const auto shader = validator_.validate(source, stage, environment);
    if (!shader) return "";
    TextBuffer tree;
    print_tree(**shader, tree);
    const auto direct = code_of(*shader);
    const auto read = validator_.validate(tree.view(), stage, environment, SourceForm::Tree);
    if (!read) return "the tree is refused:\n" + log();
    return code_of(*read) == direct ? "" : "the tree gives other code\n";
  }

 private:
  std::optional<std::string> code_of(ValidShader shader) {
    ShaderInterface interface = collect_interface(shader, validator_.sources());
    const auto output = translator_.translate(shader, to_essl(), interface, validator_.diagnostics());
    return output ? std::optional(output->bytes) : std::nullopt;
  }

  std::string log() { return info_log(validator_.diagnostics().take()); }

  Validator validator_;
  Translator translator_;
};

}  // namespace glvet

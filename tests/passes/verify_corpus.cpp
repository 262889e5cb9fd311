// Reads batch requests on standard input, and translates each valid shader under the verifier: with the default
// switches, optimised, with all of them, minified, shipped, and to each family of targets. Its text form must give the
// same code.
#include <iostream>
#include <nlohmann/json.hpp>
#include <string>

#include "request_environment.h"
#include "verified_translation.h"

namespace glvet {
namespace {

int run() {
  VerifiedTranslator translator;
  const auto to = [](Target target) {
    TranslateOptions options;
    options.target = target;
    return options;
  };
  size_t translations = 0;
  size_t failures = 0;
  for (std::string line; std::getline(std::cin, line);) {
    const auto request = nlohmann::json::parse(line);
    const Environment environment = environment_of(request);
    for (const auto& [key, stage] : {std::pair{"vertex", Stage::Vertex}, {"fragment", Stage::Fragment}}) {
      const std::string source = request.value(key, "");
      if (const std::string faults = translator.round_trip_faults(source, stage, environment); !faults.empty()) {
        ++failures;
        std::cout << request.value("id", nlohmann::json()) << ", " << key << ": " << faults;
      }
      for (const TranslateOptions& options :
           {to_essl(), with_every_pass(), to(Target::Essl300), optimizing(to_essl()),
            shortening(with_every_pass(), Switch::Minify), shortening(to_essl(), Switch::Ship), to(Target::Lowered),
            optimizing(to(Target::Hlsl)), to(Target::Wgsl), to(Target::Spirv)}) {
        const auto result = translator.translate(source, stage, environment, options);
        if (!result.is_valid) break;
        // Such a target has limits of its own, which a shader that no link has judged may pass.
        if (result.code.empty() && has_trait(options.target, TargetTrait::HasBindings)) continue;
        ++translations;
        if (result.faults.empty()) continue;
        ++failures;
        std::cout << request.value("id", nlohmann::json()) << ", " << key << ": " << result.faults;
        break;
      }
    }
  }
  std::cout << translations << " translations, " << failures << " failures\n";
  return failures == 0 && translations > 0 ? 0 : 1;
}

}  // namespace
}  // namespace glvet

int main() { return glvet::run(); }

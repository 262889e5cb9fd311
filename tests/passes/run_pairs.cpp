// Tests passes with pairs of trees: run_pairs FOLDER [--update]
// NAME.before.tree starts with `// STAGE PASS [SWITCH...]`. With only those switches on, and the pass's own if it has
// one, the tree after the pass must be that of NAME.after.tree. --update writes that file; review it as a diff.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "verified_translation.h"

namespace glvet {
namespace {

std::string contents(const std::string& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

class Pair {
 public:
  explicit Pair(const std::string& before) {
    std::istringstream heading(before.substr(0, before.find('\n')));
    std::vector<std::string> words(std::istream_iterator<std::string>(heading), {});
    stage_ = words.at(1) == "vertex" ? Stage::Vertex : Stage::Fragment;
    pass_ = words.at(2);
    for (uint8_t index = 0; index < static_cast<uint8_t>(Switch::Count); ++index) {
      options_.switches.set(Switch{index}, std::ranges::count(words, name_of(Switch{index})) > 0);
    }
    if (lowers()) options_.target = Target::Lowered;
    options_.loop_budget = pass_ == "loop-budget" ? 100 : 0;
    environment_.spec = Spec::WebGL2;
    environment_.language_rules_only = true;
    for (const ExtensionInfo& extension : kExtensions) environment_.extensions.add(extension.id);
  }

  bool lowers() const { return pass_.starts_with("lower-"); }

  // As the printer writes it, so that a file's comments and layout don't count. Empty if it is refused.
  std::string reprinted(const std::string& text) {
    TextBuffer out;
    if (const auto shader = read(text)) print_tree(**shader, out);
    return std::string(out.view());
  }

  std::string after_pass(const std::string& before) {
    const auto shader = read(before);
    if (!shader) return "";
    options_.observer = {[](std::string_view pass, const Shader& now, void* self) {
                           auto& pair = *static_cast<Pair*>(self);
                           pair.verifier_.observer().after(pass, now);
                           if (pass != pair.pass_) return;
                           pair.seen_.clear();
                           print_tree(now, pair.seen_);
                         },
                         this};
    ShaderInterface interface = collect_interface(*shader, validator_.sources());
    Translator().translate(*shader, options_, interface, validator_.diagnostics());
    const std::string faults = verifier_.take_faults();
    std::cout << faults;
    return faults.empty() ? std::string(seen_.view()) : "";
  }

 private:
  std::optional<ValidShader> read(const std::string& text) {
    const auto shader = validator_.validate(text.starts_with("// ") ? text.substr(text.find('\n') + 1) : text, stage_,
                                            environment_, SourceForm::Tree);
    if (!shader) std::cout << info_log(validator_.diagnostics().take());
    return shader;
  }

  Stage stage_{};
  std::string pass_;
  TranslateOptions options_ = to_essl();
  Environment environment_;
  Validator validator_;
  PassVerifier verifier_;
  TextBuffer seen_;
};

bool passes(const std::string& stem, bool updates) {
  const std::string before = contents(stem + ".before.tree");
  Pair pair(before);
  const std::string found = pair.after_pass(before);
  if (updates) std::ofstream(stem + ".after.tree") << found;
  // The reader takes only what an author could write, which a lowered tree is not.
  if (pair.lowers() && !found.empty() && found == contents(stem + ".after.tree")) return true;
  const std::string expected = pair.reprinted(contents(stem + ".after.tree"));
  if (!expected.empty() && pair.reprinted(found) == expected) return true;
  std::cout << stem << ": the pass gives\n" << found;
  return false;
}

}  // namespace
}  // namespace glvet

int main(int argc, char** argv) {
  constexpr std::string_view kEnding = ".before.tree";
  if (argc < 2) return 2;
  size_t pairs = 0;
  size_t failures = 0;
  for (const auto& entry : std::filesystem::directory_iterator(argv[1])) {
    const std::string path = entry.path().string();
    if (!path.ends_with(kEnding)) continue;
    ++pairs;
    const bool updates = argc > 2 && std::string_view(argv[2]) == "--update";
    if (!glvet::passes(path.substr(0, path.size() - kEnding.size()), updates)) ++failures;
  }
  std::cout << pairs << " pairs, " << failures << " failures\n";
  return failures == 0 && pairs > 0 ? 0 : 1;
}

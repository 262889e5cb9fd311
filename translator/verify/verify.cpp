#include "verify/verify.h"

#include <optional>
#include <utility>

namespace glvet {
namespace {

std::optional<Switch> switch_named(std::string_view name) {
  for (uint8_t index = 0; index < static_cast<uint8_t>(Switch::Count); ++index) {
    if (name_of(Switch{index}) == name) return Switch{index};
  }
  return std::nullopt;
}

}  // namespace

PassObserver PassVerifier::observer() {
  return {[](std::string_view pass, const Shader& shader, void* self) {
            static_cast<PassVerifier*>(self)->verify_after(pass, shader);
          },
          this};
}

std::string PassVerifier::take_faults() { return std::exchange(*this, {}).faults_; }

void PassVerifier::verify_after(std::string_view pass, const Shader& shader) {
  if (!faults_.empty()) return;
  if (pass == "validate") *this = {};
  note_lowering_step(pass, lowered_);
  std::string faults = verify_tree(shader);
  if (const auto which = switch_named(pass); which && faults.empty()) {
    promised_.add(*which);
    faults = verify_safety(shader, promised_);
  }
  if (!lowered_.empty() && faults.empty()) faults = verify_lowering(shader, lowered_);
  if (pass == "lower-uniforms" && faults.empty()) faults = verify_lowered_safety(shader, promised_);
  if (pass == "loop-budget" && faults.empty()) faults = verify_loop_budget(shader);
  if (!faults.empty()) faults_ = "after " + std::string(pass) + ":\n" + faults;
}

}  // namespace glvet

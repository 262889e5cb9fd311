#include "directives.h"

#include <algorithm>

namespace glvet {

ExtensionBehavior Directives::behavior_at(Extension extension, uint32_t offset) const {
  const std::vector<Change>& changes = changes_[static_cast<size_t>(extension)];
  const auto later = std::ranges::upper_bound(changes, offset, {}, &Change::offset);
  return later == changes.begin() ? ExtensionBehavior::Unrequested : later[-1].behavior;
}

void Directives::reset() {
  version = kDefaultVersion;
  enabled = {};
  ever_enabled = {};
  named = {};
  required = {};
  invariant_all = false;
  global_pragmas.clear();
  for (std::vector<Change>& changes : changes_) changes.clear();
}

void Directives::set_behavior(Extension extension, uint32_t offset, ExtensionBehavior behavior) {
  changes_[static_cast<size_t>(extension)].push_back({offset, behavior});
  enabled.set(extension, behavior >= ExtensionBehavior::Warn);
  ever_enabled.add(enabled);
}

}  // namespace glvet

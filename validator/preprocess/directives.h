#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "extensions.h"
#include "language.h"

namespace glvet {

enum class ExtensionBehavior : uint8_t { Unrequested, Disable, Warn, Enable };

// What the directives read so far have said.
struct Directives {
  Version version = kDefaultVersion;
  ExtensionSet enabled;       // now
  ExtensionSet ever_enabled;  // at any point
  ExtensionSet named;         // by a directive, even if they are not available
  ExtensionSet required;
  bool invariant_all = false;
  std::vector<Location> global_pragmas;  // those that desktop GLSL allows only outside functions

  // A directive applies from where it stands. `offset` is a SourceMap::offset_of.
  ExtensionBehavior behavior_at(Extension extension, uint32_t offset) const;

  void reset();
  // Offsets must rise.
  void set_behavior(Extension extension, uint32_t offset, ExtensionBehavior behavior);

 private:
  struct Change {
    uint32_t offset;
    ExtensionBehavior behavior;
  };

  std::array<std::vector<Change>, static_cast<size_t>(Extension::None)> changes_;
};

}  // namespace glvet

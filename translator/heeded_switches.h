// Which switches the translator reads, so that a client can mark the others.
#pragma once

#include "translate_options.h"

namespace glvet {

// Whether turning the switch can change the code, with the target and the other switches as they are.
inline bool heeds(const TranslateOptions& options, Switch which) {
  const Target target = options.target;
  if (target == Target::None || (which == Switch::Optimize && !GLVET_OPTIMIZER)) return false;
  if (ships(options)) return which == Switch::Ship || which == Switch::Optimize;
  const bool is_lowered = has_trait(target, TargetTrait::HasBindings);
  switch (which) {
    case Switch::Ship: return has_trait(target, TargetTrait::Minifiable);
    case Switch::Minify: return has_trait(target, TargetTrait::Minifiable) && !options.switches.has(Switch::Ship);
    case Switch::AngleNames: return !is_lowered && !minifies(options);
    case Switch::GuardTexelFetch: return !has_trait(target, TargetTrait::FetchesZeroOutside);
    case Switch::ZeroVariables:  // lowering always zeroes them
    case Switch::EmulateIntegerAbs:
    case Switch::EmulateIsnan:
    case Switch::EmulateAtan2:
    case Switch::DropInvariantAndCentroid:
    case Switch::FlattenInvariantPragma: return !is_lowered;
    default: return true;
  }
}

}  // namespace glvet

#pragma once

#include <cstdint>

#include "languages.h"

namespace glvet {

enum class Stage : uint8_t { Vertex, Fragment };
enum class Spec : uint8_t { WebGL1, WebGL2, D3d9, Desktop };

// In rising order, so that std::max gives an operation's precision.
enum class Precision : uint8_t { None, Low, Medium, High };

enum class Interpolation : uint8_t { Smooth, Flat, NoPerspective };
enum class Sampling : uint8_t { Center, Centroid, Sample };
// As desktop GLSL declares a block, for the link to compare. Each is laid out as std140, which they all allow.
enum class BlockPacking : uint8_t { Std140, Shared, Packed };
enum class DepthLayout : uint8_t { Unspecified, Any, Greater, Less };

// Where a token came from. Only the SourceMap knows what the number means; `Location{}` is nowhere.
struct Location {
  uint32_t raw;

  constexpr explicit operator bool() const { return raw != 0; }
  constexpr bool operator==(const Location&) const = default;
};

}  // namespace glvet

// The precision pass: chooses the default precisions, and which declarations can leave theirs out.
//   before:  precision highp float;  precision highp int;  mediump vec2 a;  mediump vec3 b;  mediump vec4 c;
//   after:   precision mediump float;  vec2 a;  vec3 b;  vec4 c;
#pragma once

#include <array>
#include <span>

#include "glsl/compact_style.h"
#include "minify/census.h"

namespace glvet::minifier {

using Defaults = std::array<Precision, kKeywordTypeCount>;  // by the type that a precision statement names

class PrecisionPlanner {
 public:
  // `given` holds the defaults under which the code means what it should; the rest are predeclared. One that some
  // operation relies on stays, as all do in variants, whose declarations must read alike. Others may change.
  // What has no precision of its own gets the given default, or else `fallback`.
  void plan(Shader& shader, std::span<const Declaration> declarations, Census& census, const Defaults& given,
            Precision fallback, CompactStyle& style);
  // Keeps a type's default precision, for code that the tree doesn't show.
  void rely_on(TypeId type) { is_needed_[type.index] = true; }

 private:
  void find_reliance(const Shader& shader);

  std::array<bool, kKeywordTypeCount> is_needed_{};  // in any variant so far
};

}  // namespace glvet::minifier

// The helpers that texture lookups call.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "builtins.h"
#include "text/text_buffer.h"

namespace glvet::hlsl {

// How a lookup comes by its mipmap level.
enum class LevelSource : uint8_t { Implicit, Biased, Explicit, Gradients };
LevelSource level_source(const BuiltinOverload& overload);

// One form of lookup. Its helper takes the texture, its sampler and then the built-in's arguments, but for the offset.
struct Lookup {
  BuiltinId overload{};
  std::array<int32_t, 3> offset{};  // from -8 to 7
  bool level_zero = false;          // in place of the level that implicit gradients would give

  uint64_t key() const;
};

void print_texture_type(TextBuffer& out, TypeId sampler);
// An integer texture has a constant in place of a sampler.
std::string_view sampler_type_name(TypeId sampler);

// Each argument after the sampler, behind a comma.
void print_lookup_parameters(TextBuffer& out, const BuiltinOverload& overload, bool with_types);
void define_lookup(TextBuffer& out, const Lookup& form, uint32_t number);

// Direct3D can't sample an integer texture, so such a lookup works out which texel to load, with these functions.
bool samples_integers(const BuiltinOverload& overload);
std::string_view integer_sampling_functions();

}  // namespace glvet::hlsl

// How reports spell the library's enumerations.
#pragma once

#include <array>
#include <glvet/glvet.hpp>
#include <string>

namespace project {

inline const char* word(glvet::Stage stage) { return stage == glvet::Stage::Vertex ? "vertex" : "fragment"; }

inline const char* word(glvet::Severity severity) {
  return std::array{"error", "warning", "note"}[static_cast<size_t>(severity)];
}

// "%0A" for a line feed.
inline std::string percent_encoded(char byte) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  return {'%', kDigits[(byte >> 4) & 15], kDigits[byte & 15]};
}

struct ListWords {
  glvet::List list;
  const char* key;
  const char* heading;
};
inline constexpr auto kLists = std::to_array<ListWords>({
    {glvet::List::Attributes, "attributes", "attributes"},
    {glvet::List::Uniforms, "uniforms", "uniforms"},
    {glvet::List::UniformBlocks, "uniformBlocks", "uniform blocks"},
    {glvet::List::Varyings, "varyings", "varyings"},
    {glvet::List::Outputs, "outputs", "outputs"},
    {glvet::List::FeedbackVaryings, "transformFeedbackVaryings", "transform feedback varyings"},
});

}  // namespace project

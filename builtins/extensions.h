#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "enum_set.h"
#include "language.h"

namespace glvet {

enum class Extension : uint8_t {
  StandardDerivatives,
  FragDepth,
  ShaderTextureLod,
  DrawBuffers,
  MultiDraw,
  BlendFuncExtended,
  Multiview,
  ClipCullDistance,
  ConservativeDepth,
  NoPerspective,
  SampleVariables,
  MultisampleInterpolation,
  // Desktop GLSL's, which need no grant.
  TextureRectangle,
  TextureLod,
  DesktopDrawBuffers,
  ExplicitLocations,
  UniformBuffers,
  BitEncoding,
  TextureArray,
  None,
};
using ExtensionSet = EnumSet<Extension, uint64_t>;
static_assert(static_cast<int>(Extension::None) < 64);

struct ExtensionInfo {
  Extension id;
  std::string_view webgl_name;  // as `getExtension` takes it
  std::string_view directive;   // as `#extension` takes it; also its macro
  EnumSet<Spec> specs;
  EnumSet<Vocabulary> vocabularies;

  constexpr bool exists_in(Version version) const { return vocabularies.has(info(version).vocabulary); }
};

// clang-format off
inline constexpr std::array<ExtensionInfo, static_cast<size_t>(Extension::TextureRectangle)> kExtensions = {{
  {Extension::StandardDerivatives, "OES_standard_derivatives", "GL_OES_standard_derivatives",
   {Spec::WebGL1}, {Vocabulary::Es100}},
  {Extension::FragDepth, "EXT_frag_depth", "GL_EXT_frag_depth",
   {Spec::WebGL1}, {Vocabulary::Es100}},
  {Extension::ShaderTextureLod, "EXT_shader_texture_lod", "GL_EXT_shader_texture_lod",
   {Spec::WebGL1}, {Vocabulary::Es100}},
  {Extension::DrawBuffers, "WEBGL_draw_buffers", "GL_EXT_draw_buffers",
   {Spec::WebGL1}, {Vocabulary::Es100}},
  {Extension::MultiDraw, "WEBGL_multi_draw", "GL_ANGLE_multi_draw",
   {Spec::WebGL1, Spec::WebGL2}, {Vocabulary::Es100, Vocabulary::Es300}},
  {Extension::BlendFuncExtended, "WEBGL_blend_func_extended", "GL_EXT_blend_func_extended",
   {Spec::WebGL1, Spec::WebGL2}, {Vocabulary::Es100, Vocabulary::Es300}},
  {Extension::Multiview, "OVR_multiview2", "GL_OVR_multiview2",
   {Spec::WebGL2}, {Vocabulary::Es300}},
  {Extension::ClipCullDistance, "WEBGL_clip_cull_distance", "GL_ANGLE_clip_cull_distance",
   {Spec::WebGL2}, {Vocabulary::Es300}},
  {Extension::ConservativeDepth, "EXT_conservative_depth", "GL_EXT_conservative_depth",
   {Spec::WebGL2}, {Vocabulary::Es300}},
  {Extension::NoPerspective, "NV_shader_noperspective_interpolation", "GL_NV_shader_noperspective_interpolation",
   {Spec::WebGL2}, {Vocabulary::Es300}},
  {Extension::SampleVariables, "OES_sample_variables", "GL_OES_sample_variables",
   {Spec::WebGL2}, {Vocabulary::Es300}},
  {Extension::MultisampleInterpolation, "OES_shader_multisample_interpolation",
   "GL_OES_shader_multisample_interpolation", {Spec::WebGL2}, {Vocabulary::Es300}},
}};

inline constexpr std::array<ExtensionInfo, static_cast<size_t>(Extension::None) - kExtensions.size()> kDesktopExtensions = {{
  {Extension::TextureRectangle, "", "GL_ARB_texture_rectangle", {Spec::Desktop}, {}},
  {Extension::TextureLod, "", "GL_ARB_shader_texture_lod", {Spec::Desktop}, {}},
  {Extension::DesktopDrawBuffers, "", "GL_ARB_draw_buffers", {Spec::Desktop}, {}},
  {Extension::ExplicitLocations, "", "GL_ARB_explicit_attrib_location", {Spec::Desktop}, {}},
  {Extension::UniformBuffers, "", "GL_ARB_uniform_buffer_object", {Spec::Desktop}, {}},
  {Extension::BitEncoding, "", "GL_ARB_shader_bit_encoding", {Spec::Desktop}, {}},
  {Extension::TextureArray, "", "GL_EXT_texture_array", {Spec::Desktop}, {}},
}};
// clang-format on

constexpr bool is_desktop(Extension extension) {
  return extension >= Extension::TextureRectangle && extension != Extension::None;
}

constexpr const ExtensionInfo& info(Extension extension) {
  const auto index = static_cast<size_t>(extension);
  return index < kExtensions.size() ? kExtensions[index] : kDesktopExtensions[index - kExtensions.size()];
}

}  // namespace glvet

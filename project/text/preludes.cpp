#include "preludes.h"

#include <algorithm>
#include <array>
#include <utility>

#include "three.h"

namespace project {
namespace {

using WordPair = std::pair<std::string_view, std::string_view>;

constexpr auto kBuiltInPreludes = std::to_array<std::string_view>(
    {"shadertoy", "three", "three-glsl1", "three-glsl3", "three-raw", "three-raw-glsl3"});

// The names are those of Shadertoy's "Shader Inputs".
constexpr std::string_view kShadertoy = R"(#define HW_PERFORMANCE 1
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform int iFrame;
uniform vec4 iMouse, iDate;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
out vec4 shadertoy_color;
#pragma glvet shader
void main() { mainImage(shadertoy_color, gl_FragCoord.xy); }
)";

// The names are those of three.js's pages on WebGLProgram and ShaderMaterial.
constexpr std::string_view kThreeNames = R"(#ifndef SHADER_TYPE
#define SHADER_TYPE ShaderMaterial
#endif
#ifndef SHADER_NAME
#define SHADER_NAME
#endif
)";

constexpr std::string_view kThreeBothStages = R"(#define HIGH_PRECISION
#define texture2D texture
uniform mat4 viewMatrix;
uniform vec3 cameraPosition;
uniform bool isOrthographic;
)";

constexpr std::string_view kThreeVertex = R"(#define attribute in
#define varying out
uniform mat4 modelMatrix, modelViewMatrix, projectionMatrix;
uniform mat3 normalMatrix;
in vec3 position;
in vec3 normal;
in vec2 uv;
#ifdef USE_COLOR_ALPHA
in vec4 color;
#elif defined(USE_COLOR)
in vec3 color;
#endif
)";

constexpr std::string_view kThreeFragment = R"(#define varying in
#define gl_FragDepthEXT gl_FragDepth
#define textureCube texture
#define texture2DProj textureProj
#define texture2DLodEXT textureLod
#define textureCubeLodEXT textureLod
#define texture2DProjLodEXT textureProjLod
#define texture2DGradEXT textureGrad
#define textureCubeGradEXT textureGrad
#define texture2DProjGradEXT textureProjGrad
vec4 LinearTransferOETF(vec4 c) { return c; }
vec4 sRGBTransferOETF(vec4 c) {
  return vec4(mix(12.92 * c.rgb, 1.055 * pow(c.rgb, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c.rgb)), c.a);
}
vec4 sRGBTransferEOTF(vec4 c) {
  return vec4(mix(c.rgb / 12.92, pow((c.rgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, c.rgb)), c.a);
}
vec4 linearToOutputTexel(vec4 c) { return sRGBTransferOETF(c); }
#ifdef TONE_MAPPING
#ifndef saturate
#define saturate(x) clamp(x, 0.0, 1.0)
#endif
uniform float toneMappingExposure;
vec3 toneMapping(vec3 c) { return clamp(c * toneMappingExposure, 0.0, 1.0); }
#endif
)";

// A macro, and what the vertex shader's prelude declares under it.
constexpr auto kThreeOptionalInputs = std::to_array<WordPair>({
    {"USE_INSTANCING", "in mat4 instanceMatrix;"},
    {"USE_INSTANCING_COLOR", "in vec3 instanceColor;"},
    {"USE_INSTANCING_MORPH", "uniform sampler2D morphTexture;"},
    {"USE_TANGENT", "in vec4 tangent;"},
    {"USE_UV1", "in vec2 uv1;"},
    {"USE_UV2", "in vec2 uv2;"},
    {"USE_UV3", "in vec2 uv3;"},
    {"USE_SKINNING", "in vec4 skinIndex; in vec4 skinWeight;"},
});

// A macro, and the other names that it brings, in the prelude or in a chunk.
constexpr auto kThreeOptionalNames = std::to_array<WordPair>({
    {"USE_COLOR", "color vColor"},
    {"USE_FOG", "fogColor fogNear fogFar vFogDepth"},
    {"FOG_EXP2", "fogDensity"},
    {"TONE_MAPPING", "toneMapping toneMappingExposure saturate"},
    {"USE_SHADOWMAP", "getShadow directionalShadowMap directionalLightShadows vDirectionalShadowCoord"},
});

// A scene with one light of each common kind, and one shadow, gives the arrays that they size a legal length.
constexpr auto kThreeCounts = std::to_array<WordPair>({
    {"NUM_DIR_LIGHTS", "1"},
    {"NUM_POINT_LIGHTS", "1"},
    {"NUM_SPOT_LIGHTS", "1"},
    {"NUM_HEMI_LIGHTS", "1"},
    {"NUM_DIR_LIGHT_SHADOWS", "1"},
    {"NUM_SUN_LIGHTS", "0"},
    {"NUM_RECT_AREA_LIGHTS", "0"},
    {"NUM_LIGHT_PROBE_GRIDS", "0"},
    {"NUM_SUN_LIGHT_SHADOWS", "0"},
    {"NUM_POINT_LIGHT_SHADOWS", "0"},
    {"NUM_SPOT_LIGHT_SHADOWS", "0"},
    {"NUM_SPOT_LIGHT_SHADOWS_WITH_MAPS", "0"},
    {"NUM_SPOT_LIGHT_MAPS", "0"},
    {"NUM_SPOT_LIGHT_COORDS", "0"},
    {"NUM_CLIPPING_PLANES", "0"},
    {"UNION_CLIPPING_PLANES", "0"},
});

std::string default_precisions(bool as_es300) {
  std::string text = "precision highp float; precision highp int;";
  Scanner samplers(as_es300 ? "sampler2D samplerCube sampler3D sampler2DArray sampler2DShadow samplerCubeShadow "
                              "sampler2DArrayShadow isampler2D isampler3D isamplerCube isampler2DArray usampler2D "
                              "usampler3D usamplerCube usampler2DArray"
                            : "");
  while (const Token type = samplers.next()) text.append(" precision highp ").append(type.text).append(";");
  return text + "\n";
}

std::string three_prelude(std::string_view name, glvet::Stage stage, bool has_luminance) {
  std::string text = name == "three-raw" ? "" : "#version 300 es\n";
  text += kThreeNames;
  for (const auto& [macro, count] : kThreeCounts) {
    text.append("#ifndef ")
        .append(macro)
        .append("\n#define ")
        .append(macro)
        .append(" ")
        .append(count)
        .append("\n#endif\n");
  }
  if (name.starts_with("three-raw")) return text;
  if (stage == glvet::Stage::Vertex) {
    text += "#ifdef GL_ANGLE_multi_draw\n#extension GL_ANGLE_multi_draw : enable\n#endif\n";
    text += "#ifdef GL_ANGLE_clip_cull_distance\n#extension GL_ANGLE_clip_cull_distance : enable\n#endif\n";
    text.append(default_precisions(true)).append(kThreeBothStages).append(kThreeVertex);
    for (const auto& [macro, declaration] : kThreeOptionalInputs) {
      text.append("#ifdef ").append(macro).append("\n").append(declaration).append("\n#endif\n");
    }
    return text;
  }
  text.append(default_precisions(true)).append(kThreeBothStages).append(kThreeFragment);
  if (has_luminance) text += "float luminance(const in vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }\n";
  if (name == "three-glsl1") text += "layout(location = 0) out vec4 pc_fragColor;\n#define gl_FragColor pc_fragColor\n";
  return text;
}

// Where a declaration may first stand: after `#version` and the `#extension` lines that come before any code. Where
// such a line shares a conditional with code, there are two places: before that code, and after the conditional.
std::vector<size_t> starts_of_declarations(const MappedText& text) {
  std::vector<size_t> places = {0};
  int depth = 0;
  bool is_pending = false;
  bool has_code = false;
  Scanner scanner(text.text());
  for (Token token = scanner.next(); token && (is_pending || !has_code); token = scanner.next()) {
    if (token.kind != Token::Directive) {
      if (!std::exchange(has_code, true) && is_pending) places = {text.offset_of(token.text), text.size()};
      continue;
    }
    depth += nesting_change(token);
    is_pending = is_pending || Scanner(token).take("extension") || Scanner(token).take("version");
    if (depth == 0 && std::exchange(is_pending, false)) places.back() = text.offset_of(token.text) + token.text.size();
  }
  return places;
}

}  // namespace

bool is_built_in_prelude(std::string_view name) { return std::ranges::count(kBuiltInPreludes, name) > 0; }
bool is_three_prelude(std::string_view name) { return is_built_in_prelude(name) && name.starts_with("three"); }

std::string_view three_macro_for(std::string_view name) {
  for (const auto& [macro, declaration] : kThreeOptionalInputs) {
    if (!find_word(declaration, name).empty()) return macro;
  }
  for (const auto& [macro, names] : kThreeOptionalNames) {
    if (!find_word(names, name).empty()) return macro;
  }
  return {};
}

std::string_view three_count(std::string_view macro) {
  const auto found = std::ranges::find(kThreeCounts, macro, &WordPair::first);
  return found == kThreeCounts.end() ? "" : found->second;
}

MappedText built_in_prelude(std::string_view name, glvet::Stage stage, const TextFile& shader, Finder& finder) {
  std::string text;
  if (is_three_prelude(name)) {
    text = three_prelude(name, stage, !common_chunk_has_luminance(shader, finder));
  } else if (stage == glvet::Stage::Fragment) {  // Shadertoy's vertex shader is its own.
    text.append("#version 300 es\n").append(default_precisions(true)).append(kShadertoy);
  }
  return MappedText(std::make_shared<TextFile>(TextFile{"<" + std::string(name) + ">", "", std::move(text)}));
}

MappedText wrap_in_prelude(const MappedText& shader, const MappedText& prelude) {
  std::string_view slot = std::string_view(prelude.text()).substr(prelude.size());
  Scanner scanner(prelude.text());
  while (const Token token = scanner.next()) {
    if (token.kind == Token::Directive && without_blanks(token.text) == "#pragma glvet shader\n") slot = token.text;
  }
  const Place start = shader.place_of(0, 0).start();
  const std::string_view version = version_line(prelude.text()).empty() ? version_line(shader.text()) : "";
  const size_t body = version.empty() ? 0 : shader.offset_of(version) + version.size();
  MappedText out;
  if (body > 0) {
    out.append(shader, 0, body);
    out.write("\n", start);
  }
  Rewriter rewriter(prelude, out);
  rewriter.drop(slot);
  if (prelude.size() > 0) out.write("\n", prelude.place_of(slot));
  out.append(shader, body);
  rewriter.finish();
  return out;
}

MappedText wrap_as_library(const MappedText& library, bool as_es300) {
  const std::string_view version = version_line(library.text());
  MappedText out;
  if (!version.empty()) as_es300 = version.find("300") != std::string_view::npos;
  if (version.empty() && as_es300) out.write("#version 300 es\n", library.place_of(0, 0).start());
  size_t done = 0;
  for (const size_t place : starts_of_declarations(library)) {
    out.append(library, std::exchange(done, place), place);
    // The library's own `main`, in a branch, must not meet the one that is added.
    out.write("\n" + default_precisions(as_es300) + "#define main main_of_library\n",
              library.place_of(place, 0).start());
  }
  out.append(library, done);
  out.write("\n#undef main\nvoid main() {}\n", library.place_of(library.size(), 0).end());
  return out;
}

bool always_has_main(std::string_view text) {
  int depth = 0;
  Scanner scanner(text);
  while (const Token token = scanner.next()) {
    depth += nesting_change(token);
    if (depth == 0 && token.text == "void" && scanner.take("main")) return true;
  }
  return false;
}

}  // namespace project

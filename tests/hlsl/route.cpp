// Turns HLSL into desktop GLSL through glslang and SPIRV-Cross, so that Mesa can run it. One process serves many
// shaders, as shader_tool.py describes. Each resource is named after its register or semantic alone: `vertex_b0`,
// `fragment_t1_s0`
// (`_none` with no sampler) and `TEXCOORD2`.
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <spirv_cross_c.h>

#include <array>
#include <cstdint>
#include <iostream>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

std::vector<uint32_t> to_spirv(const std::string& hlsl, EShLanguage stage) {
  const auto rules =
      static_cast<EShMessages>(EShMsgReadHlsl | EShMsgSpvRules | EShMsgVulkanRules | EShMsgHlslLegalization);
  const char* text = hlsl.c_str();
  glslang::TShader shader(stage);
  shader.setStrings(&text, 1);
  shader.setEntryPoint("main");
  shader.setEnvInput(glslang::EShSourceHlsl, stage, glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  shader.setEnvTargetHlslFunctionality1();  // keeps the semantics
  shader.setDxPositionW(true);
  if (!shader.parse(GetDefaultResources(), 100, false, rules)) throw std::runtime_error(shader.getInfoLog());
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(rules)) throw std::runtime_error(program.getInfoLog());

  std::vector<uint32_t> spirv;
  glslang::SpvOptions options;
  options.disableOptimizer = false;  // it must inline the functions that take textures
  glslang::GlslangToSpv(*program.getIntermediate(stage), spirv, &options);
  return spirv;
}

class Decompiler {
 public:
  explicit Decompiler(std::span<const uint32_t> spirv) {
    spvc_context context = nullptr;
    spvc_context_create(&context);
    context_.reset(context);
    spvc_parsed_ir parsed = nullptr;
    check(spvc_context_parse_spirv(context, spirv.data(), spirv.size(), &parsed));
    check(
        spvc_context_create_compiler(context, SPVC_BACKEND_GLSL, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler_));
    check(spvc_compiler_create_shader_resources(compiler_, &resources_));
  }

  void name_resources(const std::string& stage) {
    for (const spvc_reflected_resource& buffer : list(SPVC_RESOURCE_TYPE_UNIFORM_BUFFER)) {
      rename(buffer.base_type_id, stage + "_b" + binding(buffer.id));
      rename(buffer.id, stage + "_data" + binding(buffer.id));
      spvc_compiler_unset_decoration(compiler_, buffer.id, SpvDecorationBinding);
    }
    spvc_variable_id no_sampler = 0;
    check(spvc_compiler_build_dummy_sampler_for_combined_images(compiler_, &no_sampler));
    check(spvc_compiler_build_combined_image_samplers(compiler_));
    const spvc_combined_image_sampler* pairs = nullptr;
    size_t count = 0;
    check(spvc_compiler_get_combined_image_samplers(compiler_, &pairs, &count));
    for (const spvc_combined_image_sampler& pair : std::span(pairs, count)) {
      const std::string sampler = pair.sampler_id == no_sampler ? "_none" : "_s" + binding(pair.sampler_id);
      rename(pair.combined_id, (stage + "_t").append(binding(pair.image_id)).append(sampler));
    }
    if (stage != "vertex") return;
    for (const spvc_reflected_resource& input : list(SPVC_RESOURCE_TYPE_STAGE_INPUT)) {
      rename(input.id, spvc_compiler_get_decoration_string(compiler_, input.id, SpvDecorationHlslSemanticGOOGLE));
    }
  }

  std::string glsl() {
    spvc_compiler_options options = nullptr;
    check(spvc_compiler_create_compiler_options(compiler_, &options));
    check(spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, 450));
    check(spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_SUPPORT_NONZERO_BASE_INSTANCE, SPVC_FALSE));
    check(spvc_compiler_install_compiler_options(compiler_, options));
    const char* source = nullptr;
    check(spvc_compiler_compile(compiler_, &source));
    return source;
  }

 private:
  void check(spvc_result result) const {
    if (result != SPVC_SUCCESS) throw std::runtime_error(spvc_context_get_last_error_string(context_.get()));
  }
  std::span<const spvc_reflected_resource> list(spvc_resource_type type) const {
    const spvc_reflected_resource* items = nullptr;
    size_t count = 0;
    check(spvc_resources_get_resource_list_for_type(resources_, type, &items, &count));
    return {items, count};
  }
  std::string binding(SpvId id) const {
    return std::to_string(spvc_compiler_get_decoration(compiler_, id, SpvDecorationBinding));
  }
  void rename(SpvId id, const std::string& name) const { spvc_compiler_set_name(compiler_, id, name.c_str()); }

  std::unique_ptr<spvc_context_s, void (*)(spvc_context)> context_{nullptr, spvc_context_destroy};
  spvc_compiler compiler_ = nullptr;
  spvc_resources resources_ = nullptr;
};

void reply(uint32_t ok, const std::string& text) {
  const std::array<uint32_t, 2> header = {ok, static_cast<uint32_t>(text.size())};
  std::cout.write(reinterpret_cast<const char*>(header.data()), sizeof header) << text << std::flush;
}

}  // namespace

int main() {
  glslang::InitializeProcess();
  for (std::array<uint32_t, 2> header{}; std::cin.read(reinterpret_cast<char*>(header.data()), sizeof header);) {
    const auto [is_vertex, size] = header;
    std::string hlsl(size, '\0');
    std::cin.read(hlsl.data(), size);
    try {
      Decompiler decompiler(to_spirv(hlsl, is_vertex != 0 ? EShLangVertex : EShLangFragment));
      decompiler.name_resources(is_vertex != 0 ? "vertex" : "fragment");
      reply(1, decompiler.glsl());
    } catch (const std::runtime_error& error) {
      reply(0, error.what());
    }
  }
  glslang::FinalizeProcess();
}

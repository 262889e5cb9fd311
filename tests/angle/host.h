// Uses glvet-angle as a browser does.
#pragma once

#include <GLSLANG/ShaderLang.h>

#include <functional>
#include <memory>
#include <string_view>

constexpr sh::GLenum kFragment = 0x8B30;
constexpr sh::GLenum kVertex = 0x8B31;

using Handle = std::unique_ptr<void, decltype(&sh::Destruct)>;

struct Host {
  Host() {
    sh::InitBuiltInResources(&resources);
    resources.HashFunction = [](const char* name, size_t length) -> uint64_t {
      return std::hash<std::string_view>()({name, length});
    };
    options.objectCode = options.variables = options.enforcePackingRestrictions = true;
    options.initGLPosition = options.initializeUninitializedLocals = options.initOutputVariables = true;
    options.clampIndirectArrayBounds = options.limitExpressionComplexity = options.limitCallStackDepth = true;
  }

  bool compile(sh::GLenum stage, const std::string& source) {
    handle.reset(sh::ConstructCompiler(stage, spec, output, &resources));
    const char* text = source.c_str();
    return sh::Compile(handle.get(), &text, 1, options);
  }

  const std::string& log() const { return sh::GetInfoLog(handle.get()); }
  const std::string& code() const { return sh::GetObjectCode(handle.get()); }

  ShShaderSpec spec = SH_WEBGL2_SPEC;
  ShShaderOutput output = SH_GLSL_330_CORE_OUTPUT;
  ShBuiltInResources resources;
  ShCompileOptions options;
  Handle handle{nullptr, sh::Destruct};
};

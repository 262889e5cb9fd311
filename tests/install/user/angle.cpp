#include <GLSLANG/ShaderLang.h>
#include <common/utilities.h>

#include <cstdio>

int main() {
  ShBuiltInResources resources;
  sh::InitBuiltInResources(&resources);
  ShCompileOptions options;
  options.objectCode = true;
  const ShHandle compiler = sh::ConstructCompiler(0x8B31, SH_WEBGL_SPEC, SH_GLSL_330_CORE_OUTPUT, &resources);
  const char* source = "void main() {}";
  const bool ok = sh::Compile(compiler, &source, 1, options);
  std::puts((ok ? sh::GetObjectCode(compiler) : sh::GetInfoLog(compiler)).c_str());
  sh::Destruct(compiler);
  return ok ? 0 : 1;
}

// angle_translate OUTPUT HASHES: compiles the JSON pair on standard input through ANGLE's API, and writes each
// stage's code and the table of names as JSON.
#include <iostream>
#include <nlohmann/json.hpp>

#include "host.h"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const auto sources = nlohmann::json::parse(std::cin);
  Host host;
  host.output = std::string_view(argv[1]) == "essl" ? SH_ESSL_OUTPUT : SH_GLSL_330_CORE_OUTPUT;
  host.spec = sources.at("vertex").get<std::string>().starts_with("#version") ? SH_WEBGL2_SPEC : SH_WEBGL_SPEC;
  host.resources.ANGLE_multi_draw = host.resources.EXT_blend_func_extended = 1;
  host.resources.MaxDualSourceDrawBuffers = 1;
  host.resources.HashFunction = [](const char* name, size_t length) {
    uint64_t hash = 0;
    for (const char letter : std::string_view(name, length)) hash = hash * 131 + static_cast<uint8_t>(letter);
    return hash;
  };
  if (std::string_view(argv[2]) != "True") host.resources.HashFunction = nullptr;

  nlohmann::json reply = {{"names", nlohmann::json::object()}};
  for (const auto& [name, stage] : {std::pair("vertex", kVertex), std::pair("fragment", kFragment)}) {
    if (!host.compile(stage, sources.at(name))) {
      std::cerr << host.log();
      return 1;
    }
    reply[name] = host.code();
    reply["names"].update(*sh::GetNameHashingMap(host.handle.get()));
  }
  std::cout << reply;
}

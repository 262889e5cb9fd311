#include "corpus.h"

#include <zlib.h>

#include <array>
#include <nlohmann/json.hpp>
#include <sstream>
#include <stdexcept>

#include "reports/base64.h"

namespace bench {
namespace {

using nlohmann::json;

std::string read_all(const std::string& path) {
  gzFile file = gzopen(path.c_str(), "rb");
  if (!file) throw std::runtime_error("cannot open " + path);
  std::string text;
  std::array<char, 1 << 16> buffer;
  int count = 0;
  while ((count = gzread(file, buffer.data(), buffer.size())) > 0) text.append(buffer.data(), count);
  if (gzclose(file) != Z_OK || count < 0) throw std::runtime_error("cannot read " + path);
  return text;
}

glvet::Options options_of(const json& request) {
  glvet::Options options;
  options.set_text("spec", request.at("spec").get<std::string>());
  for (const json& name : request.value("extensions", json::array())) options.set_extension(name.get<std::string>());
  const json limits = request.value("limits", json::object());
  for (const auto& [name, value] : limits.items()) options.set_limit(name, value.get<int64_t>());
  return options;
}

}  // namespace

std::vector<Sample> load_corpus(const std::string& path) {
  std::vector<Sample> samples;
  std::istringstream lines(read_all(path));
  for (std::string line; std::getline(lines >> std::ws, line);) {
    const json request = json::parse(line);
    const bool is_bytecode = request.at("spec") == "d3d9";
    const bool is_pair = request.contains("vertex") && request.contains("fragment");
    if (is_bytecode && (is_pair || !request.value("id", "real/").starts_with("real/"))) continue;
    for (const auto& [key, stage] : {std::pair("vertex", glvet::Stage::Vertex), {"fragment", glvet::Stage::Fragment}}) {
      if (!request.contains(key)) continue;
      const std::string text = request[key];
      samples.push_back({stage, is_bytecode ? project::from_base64(text).value() : text, options_of(request),
                         is_bytecode, request.at("spec") == "desktop"});
    }
  }
  if (samples.empty()) throw std::runtime_error(path + " holds no shader");
  return samples;
}

}  // namespace bench

#include "hlsl/ports.h"

#include <algorithm>

namespace glvet::hlsl {
namespace {

constexpr uint32_t kTargets = 8;

class Collector {
 public:
  Collector(const Shader& shader, Namer& namer, Diagnostics& diagnostics)
      : shader_(shader), namer_(namer), diagnostics_(diagnostics) {}

  std::vector<HlslPort> run() {
    for (const VariableId id : shader_.globals) {
      if (!tree_[id].is_builtin()) add(id);
    }
    for (const VariableId id : shader_.builtins) add(id);
    return std::move(ports_);
  }

 private:
  void add(VariableId id) {
    const Variable& variable = tree_[id];
    if ((variable.storage != Storage::Input && variable.storage != Storage::Output) || !namer_.is_named(id)) return;
    HlslPort port{.name = std::string(tree_[variable.name]),
                  .code = std::string(namer_.variable(id)),
                  .interpolation = variable.interpolation,
                  .sampling = variable.sampling,
                  .is_output = variable.storage == Storage::Output,
                  .is_invariant = variable.is_invariant || shader_.invariant_all};
    if (is_color(variable)) return add_color(variable, port);
    add_leaves(variable.type, std::move(port));
  }

  // The language allows no struct or array in a varying's struct, and no array of such structs.
  void add_leaves(TypeId type, HlslPort port) {
    const StructId structure = tree_[type].structure;
    for (uint32_t at = 0; at < tree_[structure].field_count && ports_.size() < kMaxHlslPorts; ++at) {
      HlslPort part = port;
      part.name.append(".").append(tree_[tree_.types.field_of(type, at).name]);
      part.code.append(".").append(namer_.field(structure, at));
      add_leaves(tree_.types.field_of(type, at).type, std::move(part));
    }
    if (structure) return;
    port.type = tree_.types.without_array(type);
    port.array_length = tree_[type].length;
    ports_.push_back(std::move(port));
    if (ports_.size() == kMaxHlslPorts)
      diagnostics_.report(Diag::HlslLimit, {}, {int64_t{kMaxHlslPorts - 1}, "varyings"});
  }

  bool is_color(const Variable& variable) const {
    return shader_.stage == Stage::Fragment && variable.storage == Storage::Output &&
           variable.builtin != BuiltinVariable::FragDepth && variable.builtin != BuiltinVariable::SampleMask;
  }

  // How many targets an ES 1.00 colour reaches. With two sources, Direct3D blends into one target only.
  uint32_t builtin_color_count() const {
    const bool is_dual =
        shader_.builtin(BuiltinVariable::SecondaryFragColor) || shader_.builtin(BuiltinVariable::SecondaryFragData);
    if (is_dual || !shader_.extensions.has(Extension::DrawBuffers)) return 1;
    return static_cast<uint32_t>(std::max(shader_.environment->limit(Limit::DrawBuffers), 1));
  }

  void add_color(const Variable& variable, HlslPort port) {
    const uint32_t length = tree_[variable.type].length;
    const bool is_second = variable.blend_index > 0 || variable.builtin == BuiltinVariable::SecondaryFragColor ||
                           variable.builtin == BuiltinVariable::SecondaryFragData;
    const uint32_t count = variable.is_builtin() ? builtin_color_count() : std::max(length, 1U);
    const uint32_t first = static_cast<uint32_t>(std::max(variable.location, 0)) + (is_second ? 1 : 0);
    port.type = tree_.types.without_array(variable.type);
    for (uint32_t at = 0; at < count; ++at) {
      port.target = first + at;
      if (port.target >= kTargets || (taken_targets_ >> port.target & 1) != 0) {
        return diagnostics_.report(Diag::HlslTargets, variable.where);
      }
      taken_targets_ |= 1U << port.target;
      HlslPort& added = ports_.emplace_back(port);
      if (length == 0) continue;
      const std::string index = '[' + std::to_string(at) + ']';
      added.name += index;
      added.code += index;
    }
  }

  const Shader& shader_;
  const Tree& tree_ = shader_.tree;
  Namer& namer_;
  Diagnostics& diagnostics_;
  std::vector<HlslPort> ports_;
  uint32_t taken_targets_ = 0;
};

}  // namespace

std::vector<HlslPort> collect_ports(const Shader& shader, Namer& namer, Diagnostics& diagnostics) {
  return Collector(shader, namer, diagnostics).run();
}

}  // namespace glvet::hlsl

#include <algorithm>

#include "back_end.h"
#include "hlsl/divergence.h"
#include "hlsl/entry_point.h"
#include "hlsl/lowering.h"
#include "hlsl/ports.h"
#include "hlsl/printer.h"
#include "passes/growth.h"

namespace glvet {
namespace {

using namespace hlsl;
using Ports = std::span<const HlslPort>;

constexpr uint32_t kMaxDistances = 8;

uint32_t length_of(Ports ports, std::string_view name) {
  const HlslPort* port = find_port(ports, name);
  return port != nullptr ? port->array_length : 0;
}

uint32_t distance_count(Ports vertex) {
  return length_of(vertex, "gl_ClipDistance") + length_of(vertex, "gl_CullDistance");
}

// What the position and the other system values leave, in the stage that has more of them.
uint32_t free_registers(Ports vertex, Ports fragment) {
  const bool has_extra =
      find_port(fragment, "gl_FrontFacing") != nullptr || find_port(fragment, "gl_SampleID") != nullptr;
  return kMaxLocations - 1 - std::max((std::min(distance_count(vertex), kMaxDistances) + 3) / 4, has_extra ? 1U : 0U);
}

// These built-ins travel as varyings.
bool is_passed_on(const HlslPort& port) {
  if (port.is_output) return port.name == "gl_PointSize";
  return port.name == "gl_PointCoord" || port.name.ends_with("Distance");
}

// A stage's own side of the link between the two.
std::vector<const HlslPort*> varyings_of(Ports ports, Stage stage) {
  std::vector<const HlslPort*> varyings;
  for (const HlslPort& port : ports) {
    if (port.is_output == (stage == Stage::Vertex) && (!is_builtin(port) || is_passed_on(port)))
      varyings.push_back(&port);
  }
  return varyings;
}

void check_vertex_ports(Ports ports, Diagnostics& diagnostics) {
  uint64_t registers = 0;
  for (const HlslPort& port : ports) registers += port.is_output ? 0 : keyword_type(port.type).columns;
  if (registers > kMaxLocations) diagnostics.report(Diag::HlslLimit, {}, {int64_t{kMaxLocations}, "attributes"});
  if (distance_count(ports) > kMaxDistances) {
    diagnostics.report(Diag::HlslLimit, {}, {int64_t{kMaxDistances}, "clip and cull distances together"});
  }
}

// The fragment stage's varyings keep their registers, and what else is wanted follows them.
bool pack_for_pair(Ports ports, const LinkedPair& pair, uint32_t most, std::vector<HlslPort>& inputs,
                   Packing& packing) {
  inputs.reserve(pair.fragment.bindings.inputs.size());
  for (const PortBinding& input : pair.fragment.bindings.inputs) {
    if (input.semantic != "TEXCOORD") continue;
    const std::string name = input.name.substr(0, input.name.find('['));
    const HlslPort* own = find_port(ports, name);
    HlslPort& port = inputs.emplace_back(own ? *own : HlslPort{.name = name, .code = "", .type = input.type});
    port.interpolation = input.interpolation;
    port.sampling = input.sampling;
    Row row{&port, 0, 0, input.location, input.component};
    for (; row.element < 128 && name + row.indices() != input.name; row.element += row.column == 0) {
      row.column = (row.column + 1) % 4;
    }
    packing.rows.push_back(row);
    if (packing.registers.size() <= input.location) packing.registers.resize(input.location + 1);
    const bool is_flat = input.interpolation == Interpolation::Flat;
    packing.registers[input.location] = {input.interpolation, is_flat ? Sampling::Center : input.sampling, 4};
  }
  std::vector<const HlslPort*> extras;
  for (const HlslPort& port : ports) {
    const auto names_port = [&](std::string_view name) { return name.substr(0, name.find('[')) == port.name; };
    const bool is_wanted = port.is_output && (is_passed_on(port) || std::ranges::any_of(pair.captured, names_port));
    if (is_wanted && find_port(inputs, port.name) == nullptr) extras.push_back(&port);
  }
  return pack(extras, most, packing) && packing.registers.size() <= most;
}

std::optional<Output> translate_to_hlsl(const Translation& translation) {
  const auto& [shader, options, pair, interface, namer, entry_point, diagnostics] = translation;
  // HLSL compilers refuse code that may read what is unset, or end without a result.
  TranslateOptions zeroing = options;
  zeroing.switches.add(Switch::ZeroVariables);
  run_shared_passes(translation, zeroing);
  PrinterMemory memory;
  HlslBindings bindings;
  // The host draws each view by itself.
  if (const VariableId view = shader.builtin(BuiltinVariable::ViewID)) shader.tree[view].storage = Storage::Uniform;
  Lowering lowering(shader, memory.facts);
  lowering.run();
  if (refuse_if_overgrown(shader.tree, diagnostics)) return std::nullopt;
  if (lowering.has_gradients_in_loops()) find_divergence(shader, memory.facts);

  memory.resources.reset(shader, bindings, diagnostics);
  Printer(shader, namer, memory, bindings, diagnostics).print();
  memory.resources.check_slots();

  const bool is_vertex = shader.stage == Stage::Vertex;
  bindings.ports = collect_ports(shader, namer, diagnostics);
  if (diagnostics.has_errors()) return std::nullopt;
  const Ports ports = bindings.ports;
  if (is_vertex) check_vertex_ports(ports, diagnostics);
  Packing varyings;
  const uint32_t most = is_vertex ? free_registers(ports, {}) : free_registers({}, ports);
  std::vector<HlslPort> inputs;
  if (pair != nullptr && is_vertex) {
    if (!pack_for_pair(ports, *pair, most, inputs, varyings))
      diagnostics.report(Diag::HlslVaryings, {}, {int64_t{most}});
  } else if (!pack(varyings_of(ports, shader.stage), most, varyings)) {
    diagnostics.report(is_vertex ? Diag::HlslVaryingsLeftOut : Diag::HlslVaryings, {}, {int64_t{most}});
  }
  entry_point.clear();
  write_entry_point(shader.stage, varyings, bindings, entry_point);

  const std::array parts = {&memory.declarations, &memory.helpers, &memory.functions, &entry_point};
  size_t size = 0;
  for (const TextBuffer* part : parts) size += part->overflowed() ? TextBuffer::kMaxSize : part->size();
  if (size > TextBuffer::kMaxSize)
    diagnostics.report(Diag::CodeTooLarge, {}, {int64_t{TextBuffer::kMaxSize >> 20}, "MiB"});
  if (diagnostics.has_errors()) return std::nullopt;
  std::string code;
  code.reserve(size);
  for (const TextBuffer* part : parts) code += part->view();
  return Output{std::move(code), std::move(bindings)};
}

}  // namespace

Family hlsl_family() {
  return {translate_to_hlsl,
          [](Stage stage, const TranslateOptions&, const LinkedPair&) { return stage == Stage::Vertex; }};
}

}  // namespace glvet

#include "hlsl/hlsl.h"

#include <algorithm>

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
  return kHlslRegisters - 1 - std::max((std::min(distance_count(vertex), kMaxDistances) + 3) / 4, has_extra ? 1U : 0U);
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
  if (registers > kHlslRegisters) diagnostics.report(Diag::HlslLimit, {}, {int64_t{kHlslRegisters}, "attributes"});
  if (distance_count(ports) > kMaxDistances) {
    diagnostics.report(Diag::HlslLimit, {}, {int64_t{kMaxDistances}, "clip and cull distances together"});
  }
}

void rewrite_entry_point(Stage stage, const Packing& varyings, std::string& code, HlslBindings& bindings,
                         TextBuffer& text) {
  text.clear();
  write_entry_point(stage, varyings, bindings, text);
  code.resize(std::min<size_t>(code.size(), bindings.entry_offset));
  code += text.view();
}

}  // namespace

struct HlslBackEnd::Memory {
  PrinterMemory printer;
  TextBuffer entry_point;
};

HlslBackEnd::HlslBackEnd() : memory_(std::make_unique<Memory>()) {}
HlslBackEnd::~HlslBackEnd() = default;

std::optional<std::string> HlslBackEnd::emit(Shader& shader, Namer& namer, HlslBindings& bindings,
                                             Diagnostics& diagnostics) {
  auto& [memory, entry_point] = *memory_;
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
  if (!pack(varyings_of(ports, shader.stage), most, varyings)) {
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
  bindings.entry_offset = static_cast<uint32_t>(size - entry_point.size());
  return code;
}

std::optional<Diagnostic> link_hlsl(std::string& vertex_code, HlslBindings& vertex, std::string& fragment_code,
                                    HlslBindings& fragment, std::span<const std::string> captured) {
  std::vector<const HlslPort*> chosen = varyings_of(fragment.ports, Stage::Fragment);
  for (const HlslPort& port : vertex.ports) {
    const auto names_port = [&](std::string_view name) { return name.substr(0, name.find('[')) == port.name; };
    const bool is_wanted = port.is_output && (is_passed_on(port) || std::ranges::any_of(captured, names_port));
    if (is_wanted && find_port(fragment.ports, port.name) == nullptr) chosen.push_back(&port);
  }
  Packing varyings;
  const uint32_t most = free_registers(vertex.ports, fragment.ports);
  if (!pack(chosen, most, varyings)) return make_diagnostic(Diag::HlslVaryings, Stage::Vertex, {}, "", {int64_t{most}});

  TextBuffer text;
  rewrite_entry_point(Stage::Vertex, varyings, vertex_code, vertex, text);
  rewrite_entry_point(Stage::Fragment, varyings, fragment_code, fragment, text);
  return std::nullopt;
}

}  // namespace glvet

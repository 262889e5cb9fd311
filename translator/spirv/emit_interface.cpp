// The module as a whole: its buffers, textures, inputs, outputs and entry point.
#include "spirv/emitter.h"

namespace glvet::spirv {
namespace {

// From the specification's table of universal limits. The validator's own limits cover the rest of it.
constexpr uint32_t kMaxIdBound = 4194303;
constexpr uint32_t kMaxGlobals = 65535;

spv::BuiltIn builtin_for(BuiltinVariable variable) {
  using enum BuiltinVariable;
  switch (variable) {
    case Position: return spv::BuiltInPosition;
    case PointSize: return spv::BuiltInPointSize;
    case VertexID: return spv::BuiltInVertexIndex;
    case InstanceID: return spv::BuiltInInstanceIndex;
    case ClipDistance: return spv::BuiltInClipDistance;
    case CullDistance: return spv::BuiltInCullDistance;
    case FragCoord: return spv::BuiltInFragCoord;
    case FrontFacing: return spv::BuiltInFrontFacing;
    case PointCoord: return spv::BuiltInPointCoord;
    case FragDepth: return spv::BuiltInFragDepth;
    case SampleID: return spv::BuiltInSampleId;
    case SamplePosition: return spv::BuiltInSamplePosition;
    case SampleMaskIn:
    case SampleMask: return spv::BuiltInSampleMask;
    default: GLVET_UNREACHABLE();
  }
}

// A literal string: its first character is the lowest byte, and at least one zero ends it.
std::vector<Word> words_of(std::string_view text) {
  std::vector<Word> words(text.size() / sizeof(Word) + 1);
  for (size_t at = 0; at < text.size(); ++at)
    words[at / sizeof(Word)] |= static_cast<Word>(text[at]) << at % sizeof(Word) * 8;
  return words;
}

}  // namespace

std::optional<std::string> Emitter::emit() {
  declare_resources();
  for (const VariableId id : lowering_.inputs) declare_port(id);
  for (const VariableId id : lowering_.outputs) declare_port(id);
  // An initialiser mentions only earlier constants.
  for (const VariableId id : lowering_.shader.globals) {
    if (tree_[id].storage == Storage::Const) slots_[id.index].literal = literal(tree_[id].initializer);
  }
  for (const FunctionId id : lowering_.shader.functions) function(id);

  if (code_.size() + module_.declarations.size() + module_.decorations.size() > kMaxWords) {
    lowering_.diagnostics.report(Diag::CodeTooLarge, {}, {int64_t{TextBuffer::kMaxSize >> 20}, "MiB"});
  }
  lowering_.refuse_beyond(module_.id_bound(), kMaxIdBound, "ids", {});
  lowering_.refuse_beyond(module_.global_count(), kMaxGlobals, "global variables", {});
  if (lowering_.diagnostics.has_errors()) return std::nullopt;
  return module_.bytes(entry_point(functions_[lowering_.shader.functions.back().index]));
}

void Emitter::declare_resources() {
  const Bindings& bindings = lowering_.bindings;
  const auto bind = [&](VariableId variable, Space space, Word pointer, uint32_t binding) {
    const Word id = module_.global(space, pointer);
    module_.decorate(id, spv::DecorationDescriptorSet, bindings.set);
    module_.decorate(id, spv::DecorationBinding, binding);
    slots_[variable.index] = {.id = id, .space = space};
  };
  // A buffer is a block around its array. That has a stride, and so is not the type of any private array.
  for (const BufferBinding& buffer : bindings.buffers) {
    const VariableId variable = lowering_.buffers[buffer.slot];
    const Type& registers = tree_[tree_[variable].type];
    const Word element = module_.type(registers.element);
    const Word length = module_.integer(registers.length);
    const Word array = module_.new_id();
    const Word block = module_.new_id();
    module_.declarations.add(spv::OpTypeArray, array, element, length);
    module_.declarations.add(spv::OpTypeStruct, block, array);
    module_.decorate(array, spv::DecorationArrayStride, buffer.size / registers.length);
    module_.decorate(block, spv::DecorationBlock);
    module_.decorations.add(spv::OpMemberDecorate, block, 0, spv::DecorationOffset, 0);
    bind(variable, Space::Uniform, module_.declare_pointer(Space::Uniform, block), buffer.slot);
  }
  for (size_t at = 0; at < bindings.textures.size(); ++at) {
    const VariableId variable = lowering_.textures[at];
    bind(variable, Space::Texture, module_.pointer_type(Space::Texture, tree_[variable].type),
         bindings.textures[at].slot);
  }
}

void Emitter::declare_port(VariableId variable) {
  const Variable& port = tree_[variable];
  const Space space = port.storage == Storage::Input ? Space::Input : Space::Output;
  const Word id = module_.global(space, module_.pointer_type(space, port.type));
  slots_[variable.index] = {.id = id, .space = space};
  ports_.push_back(id);
  if (port.is_invariant) module_.decorate(id, spv::DecorationInvariant);

  if (port.is_builtin()) {
    const spv::BuiltIn builtin = builtin_for(port.builtin);
    module_.decorate(id, spv::DecorationBuiltIn, builtin);
    if (builtin == spv::BuiltInClipDistance) module_.require(spv::CapabilityClipDistance);
    if (builtin == spv::BuiltInCullDistance) module_.require(spv::CapabilityCullDistance);
    if (builtin == spv::BuiltInSampleId || builtin == spv::BuiltInSamplePosition)
      module_.require(spv::CapabilitySampleRateShading);
    // Vulkan asks this of every integer that enters a fragment stage.
    if (port.builtin == BuiltinVariable::SampleID || port.builtin == BuiltinVariable::SampleMaskIn)
      module_.decorate(id, spv::DecorationFlat);
    return;
  }
  module_.with_precision(id, port.precision);
  module_.decorate(id, spv::DecorationLocation, port.location);
  if (port.blend_index > 0) module_.decorate(id, spv::DecorationIndex, port.blend_index);
  if (port.interpolation == Interpolation::Flat) module_.decorate(id, spv::DecorationFlat);
  if (port.interpolation == Interpolation::NoPerspective) module_.decorate(id, spv::DecorationNoPerspective);
  if (port.sampling == Sampling::Centroid) module_.decorate(id, spv::DecorationCentroid);
  if (port.sampling == Sampling::Sample) {
    module_.decorate(id, spv::DecorationSample);
    module_.require(spv::CapabilitySampleRateShading);
  }
}

Section Emitter::entry_point(Word main) {
  const Shader& shader = lowering_.shader;
  const bool is_vertex = shader.stage == Stage::Vertex;
  Section section;
  section.add_list(spv::OpExtInstImport, words_of("GLSL.std.450"), glsl_instructions_);
  section.add(spv::OpMemoryModel, spv::AddressingModelLogical, spv::MemoryModelGLSL450);
  std::vector<Word> name_and_ports = words_of("main");
  name_and_ports.insert(name_and_ports.end(), ports_.begin(), ports_.end());
  section.add_list(spv::OpEntryPoint, name_and_ports,
                   is_vertex ? spv::ExecutionModelVertex : spv::ExecutionModelFragment, main);
  if (is_vertex) return section;

  const auto add_mode = [&](spv::ExecutionMode mode) { section.add(spv::OpExecutionMode, main, mode); };
  add_mode(spv::ExecutionModeOriginUpperLeft);
  if (!shader.builtin(BuiltinVariable::FragDepth)) return section;
  add_mode(spv::ExecutionModeDepthReplacing);
  if (shader.depth_layout == DepthLayout::Greater) add_mode(spv::ExecutionModeDepthGreater);
  if (shader.depth_layout == DepthLayout::Less) add_mode(spv::ExecutionModeDepthLess);
  return section;
}

}  // namespace glvet::spirv

// Shows a shader's declarations and a program's flattened lists through one kind of handle.
#include "field_table.h"

namespace glvet {
namespace {

// clang-format off
constexpr std::array<uint16_t, kKeywordTypeCount> kGlTypes = {
    0, 0,
    0x8B56, 0x8B57, 0x8B58, 0x8B59,  // bool and its vectors
    0x1404, 0x8B53, 0x8B54, 0x8B55,  // int
    0x1405, 0x8DC6, 0x8DC7, 0x8DC8,  // uint
    0x1406, 0x8B50, 0x8B51, 0x8B52,  // float
    0x8B5A, 0x8B65, 0x8B66,          // mat2, mat2x3, mat2x4
    0x8B67, 0x8B5B, 0x8B68,          // mat3x2, mat3, mat3x4
    0x8B69, 0x8B6A, 0x8B5C,          // mat4x2, mat4x3, mat4
    0x8DCA, 0x8DCB, 0x8DCC, 0x8DCF,  // isampler2D, 3D, Cube, 2DArray
    0x8DD2, 0x8DD3, 0x8DD4, 0x8DD7,  // usampler
    0x8B5E, 0x8B5F, 0x8B60, 0x8DC1,  // sampler
    0x8B62, 0x8DC5, 0x8DC4,          // sampler2DShadow, CubeShadow, 2DArrayShadow
    0x8DC9, 0x8DD1, 0x8B5D,          // isampler1D, usampler1D, sampler1D
    0x8DCE, 0x8DD6, 0x8DC0,          // 1DArray
    0x8DCD, 0x8DD5, 0x8B63,          // 2DRect
    0x8DD0, 0x8DD8, 0x8DC2,          // Buffer
    0x9109, 0x910A, 0x9108,          // 2DMS
    0x910C, 0x910D, 0x910B,          // 2DMSArray
    0x8B61, 0x8DC3, 0x8B64,          // sampler1DShadow, 1DArrayShadow, 2DRectShadow
};
// clang-format on

VariableRange next_range(const glvet_result& result, size_t count) {
  return {static_cast<uint32_t>(result.variables.size()), static_cast<uint32_t>(count)};
}

// `fields` has a range for each struct that these variables can have as a type.
VariableRange add_declared(glvet_result& result, std::span<const InterfaceVariable> list,
                           std::span<const VariableRange> fields) {
  const VariableRange range = next_range(result, list.size());
  for (const InterfaceVariable& declared : list) {
    glvet_variable view = {.declared = &declared, .owner = &result};
    if (!declared.type) {
      view.structure = &result.reply.shader.structs[declared.structure];
      view.fields = fields[declared.structure];
    }
    result.variables.push_back(view);
  }
  return range;
}

VariableRange add_leaves(glvet_result& result, std::span<const ProgramVariable> list) {
  const VariableRange range = next_range(result, list.size());
  for (const ProgramVariable& leaf : list) result.variables.push_back({.leaf = &leaf, .owner = &result});
  return range;
}

VariableRange add_registers(glvet_result& result, std::span<const RegisterRange> list) {
  const VariableRange range = next_range(result, list.size());
  for (const RegisterRange& registers : list) result.variables.push_back({.registers = &registers, .owner = &result});
  return range;
}

VariableRange add_blocks(glvet_result& result, std::span<const ProgramBlock> list) {
  const VariableRange range = next_range(result, list.size());
  for (const ProgramBlock& block : list) result.variables.push_back({.block = &block, .owner = &result});
  for (uint32_t index = 0; index < range.count; ++index) {
    const VariableRange members = add_leaves(result, list[index].members);
    result.variables[range.first + index].fields = members;
  }
  return range;
}

}  // namespace

uint16_t gl_type_of(TypeId type) { return kGlTypes[type.index]; }

void list_shader_variables(glvet_result& result) {
  const ShaderInterface& shader = result.reply.shader;
  const bool is_vertex = shader.stage == Stage::Vertex;
  result.variables.reserve(shader.inputs.size() + shader.outputs.size() + shader.uniforms.size() +
                           shader.blocks.size() + shader.constants.size() + shader.registers.size());
  std::vector<VariableRange> fields;
  fields.reserve(shader.structs.size());
  for (const InterfaceStruct& type : shader.structs) fields.push_back(add_declared(result, type.fields, fields));
  result.lists[is_vertex ? GLVET_LIST_ATTRIBUTES : GLVET_LIST_VARYINGS] = add_declared(result, shader.inputs, fields);
  result.lists[is_vertex ? GLVET_LIST_VARYINGS : GLVET_LIST_OUTPUTS] = add_declared(result, shader.outputs, fields);
  result.lists[GLVET_LIST_UNIFORMS] = add_declared(result, shader.uniforms, fields);
  result.lists[GLVET_LIST_UNIFORM_BLOCKS] = add_declared(result, shader.blocks, fields);
  result.lists[GLVET_LIST_CONSTANTS] = add_registers(result, shader.constants);
  result.lists[GLVET_LIST_REGISTERS] = add_registers(result, shader.registers);
}

void list_program_variables(glvet_result& result) {
  const ProgramInterface& program = result.reply.program;
  result.lists[GLVET_LIST_ATTRIBUTES] = add_leaves(result, program.attributes);
  result.lists[GLVET_LIST_UNIFORMS] = add_leaves(result, program.uniforms);
  result.lists[GLVET_LIST_UNIFORM_BLOCKS] = add_blocks(result, program.blocks);
  result.lists[GLVET_LIST_VARYINGS] = add_leaves(result, program.varyings);
  result.lists[GLVET_LIST_OUTPUTS] = add_leaves(result, program.outputs);
  result.lists[GLVET_LIST_FEEDBACK_VARYINGS] = add_leaves(result, program.feedback_varyings);
  result.lists[GLVET_LIST_REGISTERS] = add_registers(result, program.registers);
}

}  // namespace glvet

using namespace glvet;

size_t glvet_result_variable_count(const glvet_result* result, glvet_list list) {
  return result && static_cast<size_t>(list) < result->lists.size() ? result->lists[list].count : 0;
}

const glvet_variable* glvet_result_variable(const glvet_result* result, glvet_list list, size_t index) {
  if (index >= glvet_result_variable_count(result, list)) return nullptr;
  return &result->variables[result->lists[list].first + index];
}

size_t glvet_variable_field_count(const glvet_variable* variable) { return variable ? variable->fields.count : 0; }

const glvet_variable* glvet_variable_field(const glvet_variable* variable, size_t index) {
  if (index >= glvet_variable_field_count(variable)) return nullptr;
  return &variable->owner->variables[variable->fields.first + index];
}

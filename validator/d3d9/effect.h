// Compiled effects (fx_2_0): parameters, and techniques whose passes set shaders and other states.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bytecode_options.h"
#include "d3d9/bytecode.h"
#include "diagnostics.h"

namespace glvet::d3d9 {

// D3DXPARAMETER_TYPE and D3DXPARAMETER_CLASS.
// clang-format off
enum class ValueType : uint8_t {
  Void, Bool, Int, Float, String, Texture, Texture1D, Texture2D, Texture3D, TextureCube,
  Sampler, Sampler1D, Sampler2D, Sampler3D, SamplerCube, PixelShader, VertexShader,
};
// clang-format on
enum class ValueClass : uint8_t { Scalar, Vector, MatrixRows, MatrixColumns, Object, Struct };

struct EffectState;

// A parameter, an annotation, a struct's member or what a state is set to.
struct EffectValue {
  std::string name;
  std::string semantic;
  ValueType type{};
  ValueClass kind{};
  uint32_t elements = 0;  // 0 if it is no array
  uint32_t rows = 0;
  uint32_t columns = 0;
  std::vector<EffectValue> members;
  // Of all its elements in turn:
  std::vector<uint32_t> words;  // numbers, or the numbers of objects
  std::vector<std::vector<EffectState>> sampler_states;

  bool is_sampler() const { return type >= ValueType::Sampler && type <= ValueType::SamplerCube; }
  bool is_shader() const { return type == ValueType::PixelShader || type == ValueType::VertexShader; }
};

// What gives a state its value, in place of the one that it holds.
enum class StateSource : uint8_t { Own, Shader, Expression, Parameter, ArrayElement };

struct EffectState {
  uint32_t offset = 0;
  uint32_t code = 0;  // D3DX's number for the state
  uint32_t index = 0;
  EffectValue value;
  StateSource source{};
  Extent shader;          // of a Shader
  std::string parameter;  // of a Parameter or an ArrayElement
  Preshader preshader;    // of an Expression, or of an ArrayElement's index

  std::optional<Stage> shader_stage() const;
};

struct EffectParameter {
  EffectValue value;
  std::vector<EffectValue> annotations;
};

struct EffectPass {
  uint32_t offset = 0;
  std::string name;
  std::vector<EffectValue> annotations;
  std::vector<EffectState> states;
};

struct EffectTechnique {
  std::string name;
  std::vector<EffectValue> annotations;
  std::vector<EffectPass> passes;
};

struct Effect {
  // The bytes of a string or a shader; empty if it has none.
  Extent object(uint32_t number) const { return number < objects.size() ? objects[number] : Extent{}; }
  const EffectValue* find_parameter(std::string_view name) const;

  std::vector<EffectParameter> parameters;
  std::vector<EffectTechnique> techniques;
  std::vector<Extent> objects;
};

// The characters of a block up to its NUL, made printable.
std::string text_in(std::string_view bytes, Extent block);

bool is_effect(std::string_view bytes);
std::optional<Effect> read_effect(std::string_view bytes, Diagnostics& diagnostics);

// The shader that the options' pass sets for a stage. Warns of each preshader that the pass's other states need.
std::optional<Extent> choose_shader(const Effect& effect, Stage stage, const BytecodeOptions& options,
                                    Diagnostics& diagnostics);
// Warns of the preshaders that a shader needs: its own, and those of its samplers' states.
void report_preshaders(const Program& program, const Effect* effect, Diagnostics& diagnostics);

// Every shader of the effect, with the name that its listing goes under.
struct NamedShader {
  std::string name;
  Extent code;
};
std::vector<NamedShader> list_shaders(const Effect& effect);

// Reports a listing that has grown too long, as many values may name one string or one shader.
bool refuse_long_listing(std::string_view listing, Diagnostics& diagnostics);
// The effect as JSON, unless there are errors. It decodes each shader into `program`, and judges it.
std::string describe_effect(std::string_view bytes, const Effect& effect, Program& program, Diagnostics& diagnostics);

}  // namespace glvet::d3d9

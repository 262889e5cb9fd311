// The form of a row of fields.def, and the helpers that its values use.
#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "handles.h"

namespace glvet {

struct FieldType {
  glvet_value_type type;
  bool is_optional = false;  // JSON leaves out empty text and a negative number
  std::span<const std::string_view> words{};
};
inline constexpr FieldType kTextField = {GLVET_TEXT};
inline constexpr FieldType kOptionalTextField = {GLVET_TEXT, true};
inline constexpr FieldType kBooleanField = {GLVET_BOOLEAN};
inline constexpr FieldType kIntegerField = {GLVET_INTEGER};
inline constexpr FieldType kOptionalIntegerField = {GLVET_INTEGER, true};
inline constexpr FieldType kNumbersField = {GLVET_NUMBERS};  // The value is a Scalars.
template <Worded Enum>
inline constexpr FieldType kWordField = {GLVET_WORD, false, kWordsOf<Enum>};
template <Worded Enum>
inline constexpr FieldType kWordSetField = {GLVET_WORD_SET, false, kWordsOf<Enum>};

// A bit for each glvet_record. Those of bindings count from their first list.
namespace records {
constexpr uint32_t kNone = 0;
constexpr uint32_t kDiagnostic = 1 << GLVET_RECORD_DIAGNOSTIC;
constexpr uint32_t kPlace = 1 << GLVET_RECORD_PLACE;
constexpr uint32_t kRegisters = 1 << GLVET_RECORD_REGISTERS;
constexpr uint32_t kRegisterRanges = kRegisters | 1 << GLVET_RECORD_CONSTANT;
constexpr uint32_t kDeclaration = 1 << GLVET_RECORD_DECLARATION;
constexpr uint32_t kLeaf = 1 << GLVET_RECORD_LEAF;
constexpr uint32_t kMember = 1 << GLVET_RECORD_MEMBER;
constexpr uint32_t kVariables = kDeclaration | kLeaf | kMember | 1 << GLVET_RECORD_BLOCK;
constexpr uint32_t kBuffer = 1 << GLVET_BINDING_BUFFERS;
constexpr uint32_t kValues = 1 << GLVET_BINDING_UNIFORMS | 1 << GLVET_BINDING_CONSTANTS;
constexpr uint32_t kTexture = 1 << GLVET_BINDING_TEXTURES;
constexpr uint32_t kPorts = 1 << GLVET_BINDING_INPUTS | 1 << GLVET_BINDING_OUTPUTS;
}  // namespace records

// Scalars of a keyword's type, each as its 32 bits.
struct Scalars {
  double operator[](size_t index) const {
    const Base base = keyword_type(type).base;
    if (base == Base::Float) return std::bit_cast<float>(bits[index]);
    return base == Base::Int ? static_cast<double>(static_cast<int32_t>(bits[index])) : bits[index];
  }

  std::span<const uint32_t> bits;
  TypeId type{};
};

// A field's value, whose text points into the result. A list's `number` is its length.
struct FieldValue {
  FieldValue() = default;
  explicit FieldValue(std::string_view value) : text(value) {}
  explicit FieldValue(Scalars list) : number(std::ssize(list.bits)), scalars(list) {}
  template <typename Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  explicit FieldValue(Number value) : number(static_cast<int64_t>(value)) {}

  std::string_view text;
  int64_t number = 0;
  Scalars scalars{};
};

struct StageBindings {
  glvet_stage stage;
  const Bindings& lists;
};

uint16_t gl_type_of(TypeId type);

inline uint32_t listed_size(const InterfaceVariable& declared) { return std::max(declared.array_length, 1U); }
inline uint32_t listed_size(const ProgramVariable& leaf) { return leaf.size; }
inline uint32_t listed_size(const ProgramBlock& block) { return block.size; }

inline bool is_listed_active(const InterfaceVariable& declared) { return declared.remains_active(); }
inline bool is_listed_active(const ProgramVariable& leaf) { return leaf.active; }

inline std::string_view binding_name(const BufferBinding& buffer) { return buffer.block; }
std::string_view binding_name(const auto& entry) { return entry.name; }

}  // namespace glvet

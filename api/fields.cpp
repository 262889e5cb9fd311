// Answers the keyed getters from fields.def, and shows that table to clients.
#include "field_table.h"

namespace glvet {
namespace {

static_assert(same_value(GLVET_WARNING, Severity::Warning) && same_value(GLVET_NOTE, Severity::Note));
static_assert(same_value(GLVET_LOWP, Precision::Low) && same_value(GLVET_HIGHP, Precision::High));
static_assert(same_value(GLVET_FLAT, Interpolation::Flat) && same_value(GLVET_CENTROID, Sampling::Centroid));
static_assert(same_value(GLVET_SAMPLER_REGISTERS, RegisterSet::Sampler));
static_assert(same_value(GLVET_HLSL_OUTPUTS, GLVET_BINDING_OUTPUTS));

struct FieldRow {
  int key;
  std::string_view name;
  FieldType type;
  uint32_t records;
};

constexpr auto kFieldRows = [] {
  using namespace records;
  return std::to_array<FieldRow>({
#define DIAGNOSTIC_FIELD(key, name, type, shown, ...) {key, name, type, shown},
#define VARIABLE_FIELD DIAGNOSTIC_FIELD
#define BINDING_FIELD(key, name, type, shown, ...) {key, name, type, (shown) << GLVET_RECORD_BINDING},
#define HLSL_FIELD(key, name, type, shown, ...) {key, name, type, (shown) << GLVET_RECORD_HLSL},
#include "fields.def"
  });
}();

#define READ_FIELD(key, name, type, shown, ...)       \
  case key:                                           \
    if constexpr (requires { __VA_ARGS__; }) {        \
      return FieldValue(__VA_ARGS__);                 \
    } else {                                          \
      return FieldValue((type).is_optional ? -1 : 0); \
    }

FieldValue diagnostic_field(const auto& it, glvet_diagnostic_key key) {
  switch (key) {
#define DIAGNOSTIC_FIELD READ_FIELD
#include "fields.def"
    default: return {};
  }
}

FieldValue variable_field(const auto& it, const glvet_variable& whole, glvet_variable_key key) {
  switch (key) {
#define VARIABLE_FIELD READ_FIELD
#include "fields.def"
    default: return {};
  }
}

FieldValue binding_field(const auto& it, StageBindings whole, glvet_binding_key key) {
  switch (key) {
#define BINDING_FIELD READ_FIELD
#include "fields.def"
    default: return {};
  }
}

FieldValue hlsl_field(const auto& it, glvet_hlsl_key key) {
  switch (key) {
#define HLSL_FIELD READ_FIELD
#include "fields.def"
    default: return {};
  }
}

#undef READ_FIELD

// glvet_diagnostic is never defined: it is a Diagnostic's public name.
FieldValue field_value(const glvet_diagnostic* handle, glvet_diagnostic_key key) {
  return handle ? diagnostic_field(*reinterpret_cast<const Diagnostic*>(handle), key) : FieldValue();
}

FieldValue field_value(const glvet_variable* view, glvet_variable_key key) {
  if (!view) return {};
  if (view->registers) return variable_field(*view->registers, *view, key);
  if (view->block) return variable_field(*view->block, *view, key);
  return view->leaf ? variable_field(*view->leaf, *view, key) : variable_field(*view->declared, *view, key);
}

// Null unless the result has that stage's code, for a target with the trait.
const Bindings* bindings_of(const glvet_result* result, glvet_stage stage, TargetTrait trait) {
  if (glvet_result_status(result) != GLVET_VALID || !is_up_to(stage, GLVET_FRAGMENT)) return nullptr;
  const std::optional<Output>& output = result->reply.outputs[stage];
  return output && has_trait(result->target, trait) ? &output->bindings : nullptr;
}

// Gives the list's length, and shows `take` the entry at `index` if there is one.
size_t visit_binding(const Bindings* bindings, glvet_binding_list list, size_t index, auto take) {
  const auto visit = [&](const auto& entries) {
    if (index < entries.size()) take(entries[index]);
    return entries.size();
  };
  switch (bindings ? list : -1) {
    case GLVET_BINDING_BUFFERS: return visit(bindings->buffers);
    case GLVET_BINDING_UNIFORMS: return visit(bindings->uniforms);
    case GLVET_BINDING_CONSTANTS: return visit(bindings->constants);
    case GLVET_BINDING_TEXTURES: return visit(bindings->textures);
    case GLVET_BINDING_INPUTS: return visit(bindings->inputs);
    case GLVET_BINDING_OUTPUTS: return visit(bindings->outputs);
    default: return 0;
  }
}

struct FoundBinding {
  size_t count = 0;  // of the whole list
  FieldValue value;
};

// A result's list is the vertex stage's entries and then the fragment stage's, without the varyings between the two.
FoundBinding find_binding(const glvet_result* result, glvet_binding_list list, size_t index, glvet_binding_key key) {
  const std::array stages = {bindings_of(result, GLVET_VERTEX, TargetTrait::HasBindings),
                             bindings_of(result, GLVET_FRAGMENT, TargetTrait::HasBindings)};
  FoundBinding found;
  for (const glvet_stage stage : {GLVET_VERTEX, GLVET_FRAGMENT}) {
    const bool are_varyings = list == (stage == GLVET_VERTEX ? GLVET_BINDING_OUTPUTS : GLVET_BINDING_INPUTS);
    if (are_varyings && stages[0] && stages[1]) continue;
    const size_t own_index = index >= found.count ? index - found.count : SIZE_MAX;
    found.count += visit_binding(stages[stage], list, own_index, [&](const auto& entry) {
      found.value = binding_field(entry, {stage, *stages[stage]}, key);
    });
  }
  return found;
}

FoundBinding find_hlsl(const glvet_result* result, glvet_stage stage, glvet_hlsl_list list, size_t index,
                       glvet_hlsl_key key) {
  FoundBinding found;
  found.count = visit_binding(bindings_of(result, stage, TargetTrait::HasRegisters), list, index,
                              [&](const auto& entry) { found.value = hlsl_field(entry, key); });
  return found;
}

// Null past the record's last field.
const FieldRow* find_field(glvet_record record, size_t index) {
  if (!is_up_to(record, 31)) return nullptr;
  for (const FieldRow& row : kFieldRows) {
    if ((row.records >> record & 1) != 0 && index-- == 0) return &row;
  }
  return nullptr;
}

}  // namespace
}  // namespace glvet

using namespace glvet;

const char* glvet_field_name(glvet_record record, size_t field, size_t* length) {
  const FieldRow* row = find_field(record, field);
  return text_out(row ? row->name : std::string_view(), length);
}

int64_t glvet_field_number(glvet_record record, size_t field, glvet_field_key key) {
  const FieldRow* row = find_field(record, field);
  switch (row ? key : -1) {
    case GLVET_FIELD_KEY: return row->key;
    case GLVET_FIELD_TYPE: return row->type.type;
    case GLVET_FIELD_IS_OPTIONAL: return row->type.is_optional;
    default: return 0;
  }
}

const char* glvet_field_word(glvet_record record, size_t field, size_t index, size_t* length) {
  const FieldRow* row = find_field(record, field);
  return text_out(row && index < row->type.words.size() ? row->type.words[index] : std::string_view(), length);
}

const char* glvet_diagnostic_text(const glvet_diagnostic* diagnostic, glvet_diagnostic_key key, size_t* length) {
  return text_out(field_value(diagnostic, key).text, length);
}

int64_t glvet_diagnostic_number(const glvet_diagnostic* diagnostic, glvet_diagnostic_key key) {
  return field_value(diagnostic, key).number;
}

const char* glvet_variable_text(const glvet_variable* variable, glvet_variable_key key, size_t* length) {
  return text_out(field_value(variable, key).text, length);
}

int64_t glvet_variable_number(const glvet_variable* variable, glvet_variable_key key) {
  return field_value(variable, key).number;
}

double glvet_variable_element(const glvet_variable* variable, glvet_variable_key key, size_t index) {
  const Scalars list = field_value(variable, key).scalars;
  return index < list.bits.size() ? list[index] : 0;
}

size_t glvet_binding_count(const glvet_result* result, glvet_binding_list list) {
  return find_binding(result, list, SIZE_MAX, {}).count;
}

const char* glvet_binding_text(const glvet_result* result, glvet_binding_list list, size_t index, glvet_binding_key key,
                               size_t* length) {
  return text_out(find_binding(result, list, index, key).value.text, length);
}

int64_t glvet_binding_number(const glvet_result* result, glvet_binding_list list, size_t index, glvet_binding_key key) {
  return find_binding(result, list, index, key).value.number;
}

size_t glvet_hlsl_count(const glvet_result* result, glvet_stage stage, glvet_hlsl_list list) {
  return find_hlsl(result, stage, list, SIZE_MAX, {}).count;
}

const char* glvet_hlsl_text(const glvet_result* result, glvet_stage stage, glvet_hlsl_list list, size_t index,
                            glvet_hlsl_key key, size_t* length) {
  return text_out(find_hlsl(result, stage, list, index, key).value.text, length);
}

int64_t glvet_hlsl_number(const glvet_result* result, glvet_stage stage, glvet_hlsl_list list, size_t index,
                          glvet_hlsl_key key) {
  return find_hlsl(result, stage, list, index, key).value.number;
}

// The wire format: what each struct sends, in order. The writer, the reader and the reply's audit all follow these
// lists. A list that leaves out a member doesn't compile, and neither does a struct or an enumeration with no row.
#pragma once

#include <concepts>
#include <type_traits>

#include "engine.h"

namespace glvet::sandbox {

template <typename Visitor, typename... Fields>
void visit_each(Visitor& visitor, Fields&... fields) {
  (visitor(fields), ...);
}

#define GLVET_FIELDS(Type, ...)                             \
  template <typename Visitor, typename Whole>               \
    requires std::same_as<std::remove_const_t<Whole>, Type> \
  void visit_fields(Visitor& visitor, Whole& whole) {       \
    auto& [__VA_ARGS__] = whole;                            \
    visit_each(visitor, __VA_ARGS__);                       \
  }

// Requests
using AttributeBinding = decltype(LinkOptions::attribute_locations)::value_type;
GLVET_FIELDS(AttributeBinding, name, location)
GLVET_FIELDS(MacroDefinition, name, replacement)
GLVET_FIELDS(Environment, spec, extensions, limits, macros, language_rules_only)
GLVET_FIELDS(TranslateOptions, target, switches, loop_budget, min_point_size, max_point_size, name_hash, observer)
GLVET_FIELDS(CompileOptions, environment, translation, form, tree_after)
GLVET_FIELDS(LinkOptions, attribute_locations, feedback_varyings, feedback_mode)
GLVET_FIELDS(CompileRequest, stage, source, options)
GLVET_FIELDS(CompiledStage, shader, interface, bindings)
GLVET_FIELDS(LinkRequest, stages, environment, options)

// Replies
GLVET_FIELDS(SourceRange, offset, length, line, column, end_line, end_column, log_file, log_line)
GLVET_FIELDS(Diagnostic, kind, stage, range, token, message)
GLVET_FIELDS(InterfaceVariable, name, mapped_name, type, structure, array_length, source_offset, location, blend_index,
             precision, interpolation, sampling, is_invariant, row_major, is_builtin, static_use, active, is_removed)
GLVET_FIELDS(InterfaceStruct, name, mapped_name, fields, row_major)
GLVET_FIELDS(ShaderInterface, stage, version, view_count, enables_draw_buffers, structs, inputs, outputs, uniforms,
             blocks)
GLVET_FIELDS(ProgramVariable, name, mapped_name, type, size, location, blend_index, precision, active, offset,
             array_stride, matrix_stride, row_major)
GLVET_FIELDS(ProgramBlock, name, mapped_name, size, members)
GLVET_FIELDS(ProgramInterface, attributes, uniforms, varyings, outputs, feedback_varyings, blocks)
GLVET_FIELDS(BufferBinding, block, slot, size)
GLVET_FIELDS(UniformBinding, name, type, size, slot, offset, array_stride, matrix_stride)
GLVET_FIELDS(TextureBinding, name, type, slot, sampler_slot)
GLVET_FIELDS(PortBinding, name, type, semantic, location, component, interpolation, sampling)
GLVET_FIELDS(Bindings, set, buffers, uniforms, constants, textures, inputs, outputs)
GLVET_FIELDS(Output, bytes, bindings)
GLVET_FIELDS(Reply, status, reason, diagnostics, outputs, shader, program, pool_bytes)

// The greatest value that the reader takes for each.
constexpr bool last_of(bool) { return true; }
constexpr Diag last_of(Diag) { return static_cast<Diag>(static_cast<int>(Diag::Count) - 1); }
constexpr FeedbackMode last_of(FeedbackMode) { return FeedbackMode::Separate; }
constexpr Interpolation last_of(Interpolation) { return Interpolation::NoPerspective; }
constexpr Precision last_of(Precision) { return Precision::High; }
constexpr Sampling last_of(Sampling) { return Sampling::Sample; }
constexpr SourceForm last_of(SourceForm) { return SourceForm::Tree; }
constexpr Spec last_of(Spec) { return Spec::WebGL2; }
constexpr Stage last_of(Stage) { return Stage::Fragment; }
constexpr Status last_of(Status) { return Status::Refused; }  // only the host may say the others
constexpr Target last_of(Target) { return static_cast<Target>(static_cast<int>(Target::Count) - 1); }
constexpr Version last_of(Version) { return kLanguages.back().version; }

// These have few values, and go as their number.
template <typename T>
concept Enumerated = std::is_enum_v<T> || std::same_as<T, bool>;

// These go as their bytes: they have no padding, and no pattern of bits is undefined. Both ends run on one machine.
template <typename T>
concept Plain = (std::is_arithmetic_v<T> && !Enumerated<T>) || std::same_as<T, TypeId> ||
                std::same_as<T, ExtensionSet> || std::same_as<T, Switches> || std::same_as<T, ResourceLimits>;

}  // namespace glvet::sandbox

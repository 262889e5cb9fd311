#include "json_report.h"

#include <map>
#include <span>
#include <utility>

#include "json_writer.h"
#include "words.h"

namespace cli {
namespace {

// Each `describe_` function writes members of the object in hand.
void describe_reply(JsonWriter& out, const std::optional<std::string>& id, bool ok) {
  if (id) out.member("id", *id);
  out.member("ok", ok);
}

void write_objects(JsonWriter& out, std::string_view key, const auto& items, auto describe) {
  out.key(key).list([&] {
    for (const auto& item : items) out.object([&] { describe(out, item); });
  });
}

void describe_diagnostic(JsonWriter& out, const glvet::Diagnostic& diagnostic) {
  out.member("severity", word(diagnostic.severity()));
  out.member("name", diagnostic.name());
  out.member("message", diagnostic.message());
  if (diagnostic.line() == 0) return;
  out.member("stage", word(diagnostic.stage()));
  out.member("line", diagnostic.line());
  out.member("column", diagnostic.column());
  out.member("endLine", diagnostic.end_line());
  out.member("endColumn", diagnostic.end_column());
  out.member("offset", diagnostic.offset());
  out.member("length", diagnostic.length());
}

// An error or a warning, then its notes.
using DiagnosticGroup = std::vector<glvet::Diagnostic>;

void describe_group(JsonWriter& out, const DiagnosticGroup& group) {
  describe_diagnostic(out, group.front());
  if (group.size() > 1) write_objects(out, "notes", std::span(group).subspan(1), describe_diagnostic);
}

void describe_step(JsonWriter& out, const glvet::Result& result) {
  std::vector<DiagnosticGroup> groups;
  for (const glvet::Diagnostic& diagnostic : result.diagnostics()) {
    if (diagnostic.severity() != glvet::Severity::Note || groups.empty()) groups.emplace_back();
    groups.back().push_back(diagnostic);
  }
  out.member("ok", result.ok());
  out.member("log", result.log());
  write_objects(out, "diagnostics", groups, describe_group);
}

void describe_variable(JsonWriter& out, const glvet::Variable& variable) {
  out.member("name", variable.name());
  out.member("mappedName", variable.mapped_name());
  if (!variable.type().empty()) out.member("type", variable.type());
  out.member("size", variable.size());
  if (variable.location() >= 0) out.member("location", variable.location());
  if (variable.blend_index() >= 0) out.member("index", variable.blend_index());
  if (variable.precision() != glvet::Precision::None) out.member("precision", word(variable.precision()));
}

void describe_member(JsonWriter& out, const glvet::Variable& member) {
  describe_variable(out, member);
  out.member("offset", member.offset());
  out.member("arrayStride", member.array_stride());
  out.member("matrixStride", member.matrix_stride());
  out.member("rowMajor", member.row_major());
}

void describe_block(JsonWriter& out, const glvet::Variable& block) {
  describe_variable(out, block);
  write_objects(out, "members", block.fields(), describe_member);
}

void describe_leaf(JsonWriter& out, const glvet::Variable& leaf) {
  describe_variable(out, leaf);
  out.member("active", leaf.active());
}

void describe_program(JsonWriter& out, const glvet::Program& program) {
  describe_step(out, program);
  for (const ListWords& words : kLists) {
    write_objects(out, words.key, program.variables(words.list),
                  words.list == glvet::List::UniformBlocks ? describe_block : describe_leaf);
  }
}

void describe_binding(JsonWriter& out, const glvet::HlslBinding& binding, glvet::HlslList list) {
  using enum glvet::HlslList;
  out.member("name", binding.name());
  if (list != Buffers) out.member("type", binding.type());
  if (binding.register_index() >= 0) out.member("register", binding.register_index());
  if (binding.sampler_register() >= 0) out.member("samplerRegister", binding.sampler_register());
  if (list <= Constants) out.member("size", binding.size());
  if (list == Uniforms || list == Constants) {
    out.member("offset", binding.offset());
    out.member("arrayStride", binding.array_stride());
    out.member("matrixStride", binding.matrix_stride());
  } else if (list >= Inputs) {
    out.member("semantic", binding.semantic());
    out.member("semanticIndex", binding.semantic_index());
    out.member("component", binding.component());
    out.member("flat", binding.is_flat());
  }
}

// Nothing for any other target: each stage's HLSL has an input or an output.
void describe_hlsl(JsonWriter& out, const glvet::Result& result, glvet::Stage stage) {
  using enum glvet::HlslList;
  using Listing = std::pair<glvet::HlslList, std::string_view>;
  if (result.hlsl_bindings(stage, Inputs).empty() && result.hlsl_bindings(stage, Outputs).empty()) return;
  out.key("hlsl").object([&] {
    for (const Listing& listing : {Listing{Buffers, "buffers"},
                                   {Uniforms, "uniforms"},
                                   {Constants, "constants"},
                                   {Textures, "textures"},
                                   {Inputs, "inputs"},
                                   {Outputs, "outputs"}}) {
      write_objects(out, listing.second, result.hlsl_bindings(stage, listing.first),
                    [&](JsonWriter& item, const auto& binding) { describe_binding(item, binding, listing.first); });
    }
  });
}

// A struct is listed once, in `structs`, so that nesting can't multiply the reply's size.
class Declarations {
 public:
  void describe(JsonWriter& out, const glvet::Result& shader) {
    for (const ListWords& words : kLists) {
      if (words.list != glvet::List::FeedbackVaryings) write_list(out, words.key, shader.variables(words.list));
    }
    write_objects(out, "structs", owners_, [this](JsonWriter& item, const glvet::Variable& owner) {
      item.member("name", owner.type());
      item.member("mappedName", owner.mapped_type());
      write_list(item, "fields", owner.fields());
    });
  }

 private:
  void write_list(JsonWriter& out, std::string_view key, const std::vector<glvet::Variable>& variables) {
    write_objects(out, key, variables, [this](JsonWriter& item, const glvet::Variable& variable) {
      describe_leaf(item, variable);
      item.member("staticUse", variable.static_use());
      item.member("array", variable.is_array());
      item.member("builtin", variable.is_builtin());
      item.member("invariant", variable.is_invariant());
      item.member("interpolation", word(variable.interpolation()));
      item.member("sampling", word(variable.sampling()));
      item.member("rowMajor", variable.row_major());
      if (variable.gl_type() == 0) item.member("struct", index_of_struct(variable));
    });
  }

  // A struct comes after those that it holds.
  size_t index_of_struct(const glvet::Variable& variable) {
    if (const auto known = indices_.find(variable.struct_id()); known != indices_.end()) return known->second;
    for (const glvet::Variable& field : variable.fields()) {
      if (field.gl_type() == 0) index_of_struct(field);
    }
    owners_.push_back(variable);
    return indices_[variable.struct_id()] = owners_.size() - 1;
  }

  std::vector<glvet::Variable> owners_;  // the first variable of each struct
  std::map<int32_t, size_t> indices_;
};

void describe_stage(JsonWriter& out, const Job& job, const Outcome& outcome, size_t index) {
  const Source& source = job.sources[index];
  const glvet::Result& result = outcome.stages[index];
  describe_step(out, result);
  if (!source.name.empty()) out.member("file", source.name);
  if (const auto code = outcome.code(index, source.stage))
    out.member(job.tree_after ? "tree" : job.preprocess ? "preprocessed" : "code", *code);
  describe_hlsl(out, outcome.with_code(index), source.stage);
  if (job.declarations && !job.preprocess && result.ok())
    out.key("declarations").object([&] { Declarations().describe(out, result); });
}

}  // namespace

std::string json_report(const std::optional<std::string>& id, const Job& job, const Outcome& outcome) {
  if (outcome.exit() == Exit::Failed) {
    return json_error(id, outcome.worst().log(), job.sources.size() == 1 ? job.sources.front().name : "");
  }
  JsonWriter out;
  out.object([&] {
    describe_reply(out, id, outcome.exit() == Exit::Valid);
    for (size_t index = 0; index < job.sources.size(); ++index)
      out.key(word(job.sources[index].stage)).object([&] { describe_stage(out, job, outcome, index); });
    if (outcome.program)
      out.key(job.sources.size() == 2 ? "link" : "reflection").object([&] { describe_program(out, *outcome.program); });
  });
  return out.take_line();
}

std::string json_error(const std::optional<std::string>& id, std::string_view why, std::string_view file) {
  JsonWriter out;
  out.object([&] {
    describe_reply(out, id, false);
    out.member("error", why);
    if (!file.empty()) out.member("file", file);
  });
  return out.take_line();
}

}  // namespace cli

#include "json_report.h"

#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "words.h"

namespace cli {
namespace {

using Json = nlohmann::ordered_json;

// A file's name or a quoted key may be any bytes.
std::string line_of(const Json& reply) { return reply.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n'; }

// An ordered object that outgrows its room copies all that it holds, and a list may have 400,000 items.
Json object_with_room(size_t keys) {
  Json object = Json::object();
  object.get_ref<Json::object_t&>().reserve(keys);
  return object;
}

Json start_reply(const std::optional<std::string>& id, bool ok) {
  Json reply = object_with_room(8);
  if (id) reply["id"] = *id;
  reply["ok"] = ok;
  return reply;
}

Json describe(const glvet::Diagnostic& diagnostic) {
  Json item;
  item["severity"] = word(diagnostic.severity());
  item["name"] = diagnostic.name();
  item["message"] = diagnostic.message();
  if (diagnostic.line() == 0) return item;
  item["stage"] = word(diagnostic.stage());
  item["line"] = diagnostic.line();
  item["column"] = diagnostic.column();
  item["endLine"] = diagnostic.end_line();
  item["endColumn"] = diagnostic.end_column();
  item["offset"] = diagnostic.offset();
  item["length"] = diagnostic.length();
  return item;
}

Json describe_step(const glvet::Result& result) {
  Json diagnostics = Json::array();
  for (const glvet::Diagnostic& diagnostic : result.diagnostics()) {
    const bool is_note = diagnostic.severity() == glvet::Severity::Note && !diagnostics.empty();
    (is_note ? diagnostics.back()["notes"] : diagnostics).push_back(describe(diagnostic));
  }
  Json step = object_with_room(16);
  step["ok"] = result.ok();
  step["log"] = result.log();
  step["diagnostics"] = std::move(diagnostics);
  return step;
}

Json describe_variable(const glvet::Variable& variable) {
  Json item = object_with_room(9);
  item["name"] = variable.name();
  item["mappedName"] = variable.mapped_name();
  if (!variable.type().empty()) item["type"] = variable.type();
  item["size"] = variable.size();
  if (variable.location() >= 0) item["location"] = variable.location();
  if (variable.blend_index() >= 0) item["index"] = variable.blend_index();
  if (variable.precision() != glvet::Precision::None) item["precision"] = word(variable.precision());
  return item;
}

Json describe_block(const glvet::Variable& block) {
  Json members = Json::array();
  for (const glvet::Variable& member : block.fields()) {
    Json& item = members.emplace_back(describe_variable(member));
    item["offset"] = member.offset();
    item["arrayStride"] = member.array_stride();
    item["matrixStride"] = member.matrix_stride();
    item["rowMajor"] = member.row_major();
  }
  Json item = describe_variable(block);
  item["members"] = std::move(members);
  return item;
}

Json describe_leaf(const glvet::Variable& leaf) {
  Json item = describe_variable(leaf);
  item["active"] = leaf.active();
  return item;
}

Json describe_program(const glvet::Program& program) {
  Json step = describe_step(program);
  for (const ListWords& words : kLists) {
    Json list = Json::array();
    for (const glvet::Variable& variable : program.variables(words.list)) {
      list.push_back(words.list == glvet::List::UniformBlocks ? describe_block(variable) : describe_leaf(variable));
    }
    step[words.key] = std::move(list);
  }
  return step;
}

Json describe_binding(const glvet::HlslBinding& binding, glvet::HlslList list) {
  using enum glvet::HlslList;
  Json item = object_with_room(7);
  item["name"] = binding.name();
  if (list != Buffers) item["type"] = binding.type();
  if (binding.register_index() >= 0) item["register"] = binding.register_index();
  if (binding.sampler_register() >= 0) item["samplerRegister"] = binding.sampler_register();
  if (list <= Constants) item["size"] = binding.size();
  if (list == Uniforms || list == Constants) {
    item["offset"] = binding.offset();
    item["arrayStride"] = binding.array_stride();
    item["matrixStride"] = binding.matrix_stride();
  } else if (list >= Inputs) {
    item["semantic"] = binding.semantic();
    item["semanticIndex"] = binding.semantic_index();
    item["component"] = binding.component();
    item["flat"] = binding.is_flat();
  }
  return item;
}

// Null for any other target: each stage's HLSL has an input or an output.
Json describe_hlsl(const glvet::Result& result, glvet::Stage stage) {
  using enum glvet::HlslList;
  Json lists = object_with_room(6);
  for (const auto& [list, key] : {std::pair{Buffers, "buffers"},
                                  {Uniforms, "uniforms"},
                                  {Constants, "constants"},
                                  {Textures, "textures"},
                                  {Inputs, "inputs"},
                                  {Outputs, "outputs"}}) {
    Json& items = lists[key] = Json::array();
    for (const glvet::HlslBinding& binding : result.hlsl_bindings(stage, list)) {
      items.push_back(describe_binding(binding, list));
    }
  }
  return lists["inputs"].empty() && lists["outputs"].empty() ? Json() : lists;
}

// A struct is listed once, in `structs`, so that nesting can't multiply the reply's size.
class Declarations {
 public:
  Json describe(const glvet::Result& shader) {
    Json lists = object_with_room(std::size(kLists));
    for (const ListWords& words : kLists) {
      if (words.list != glvet::List::FeedbackVaryings) lists[words.key] = describe(shader.variables(words.list));
    }
    lists["structs"] = std::move(structs_);
    return lists;
  }

 private:
  Json describe(const std::vector<glvet::Variable>& variables) {
    Json list = Json::array();
    for (const glvet::Variable& variable : variables) {
      Json item = describe_leaf(variable);
      item["staticUse"] = variable.static_use();
      item["array"] = variable.is_array();
      item["builtin"] = variable.is_builtin();
      item["invariant"] = variable.is_invariant();
      item["interpolation"] = word(variable.interpolation());
      item["sampling"] = word(variable.sampling());
      item["rowMajor"] = variable.row_major();
      if (variable.gl_type() == 0) item["struct"] = index_of_struct(variable);
      list.push_back(std::move(item));
    }
    return list;
  }

  size_t index_of_struct(const glvet::Variable& variable) {
    if (const auto known = indices_.find(variable.struct_id()); known != indices_.end()) return known->second;
    Json item;
    item["name"] = variable.type();
    item["mappedName"] = variable.mapped_type();
    item["fields"] = describe(variable.fields());
    structs_.push_back(std::move(item));
    return indices_[variable.struct_id()] = structs_.size() - 1;
  }

  Json structs_ = Json::array();
  std::map<int32_t, size_t> indices_;
};

}  // namespace

std::string json_report(const std::optional<std::string>& id, const Job& job, const Outcome& outcome) {
  if (outcome.exit() == Exit::Failed) {
    return json_error(id, outcome.worst().log(), job.sources.size() == 1 ? job.sources.front().name : "");
  }
  Json reply = start_reply(id, outcome.exit() == Exit::Valid);
  for (size_t index = 0; index < job.sources.size(); ++index) {
    const Source& source = job.sources[index];
    const glvet::Result& result = outcome.stages[index];
    Json step = describe_step(result);
    if (!source.name.empty()) step["file"] = source.name;
    if (const auto code = outcome.code(index, source.stage))
      step[job.tree_after ? "tree" : job.preprocess ? "preprocessed" : "code"] = *code;
    if (Json hlsl = describe_hlsl(outcome.with_code(index), source.stage); !hlsl.is_null())
      step["hlsl"] = std::move(hlsl);
    if (job.declarations && !job.preprocess && result.ok()) step["declarations"] = Declarations().describe(result);
    reply[word(source.stage)] = std::move(step);
  }
  if (outcome.program) reply[job.sources.size() == 2 ? "link" : "reflection"] = describe_program(*outcome.program);
  return line_of(reply);
}

std::string json_error(const std::optional<std::string>& id, std::string_view why, std::string_view file) {
  Json reply = start_reply(id, false);
  reply["error"] = why;
  if (!file.empty()) reply["file"] = file;
  return line_of(reply);
}

}  // namespace cli

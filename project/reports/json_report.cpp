#include "json_report.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "base64.h"
#include "json_writer.h"
#include "words.h"

namespace project {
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

const std::vector<glvet::Field>& fields_of(glvet_record record) {
  static const auto tables = [] {
    std::array<std::vector<glvet::Field>, 32> all;
    for (glvet_record index = 0; index < std::ssize(all); ++index) all[index] = glvet::field_table(index);
    return all;
  }();
  return tables.at(record);
}

// Writes nothing for a field that the entry lacks.
template <typename Entry>
void describe_field(JsonWriter& out, const Entry& entry, const glvet::Field& field) {
  using enum glvet::ValueType;
  if (field.type == Text) {
    const std::string_view text = entry.text(field.key);
    if (!field.is_optional || !text.empty()) out.member(field.name, text);
    return;
  }
  const auto number = entry.template number<int64_t>(field.key);
  if (field.type == Boolean) out.member(field.name, number != 0);
  if (field.type == Integer && (!field.is_optional || number >= 0)) out.member(field.name, number);
  if (field.type == Word && !field.words[static_cast<size_t>(number)].empty())
    out.member(field.name, field.words[static_cast<size_t>(number)]);
  if (field.type == WordSet) {
    out.key(field.name).list([&] {
      for (size_t bit = 0; bit < field.words.size(); ++bit) {
        if ((number >> bit & 1) != 0) out.value(field.words[bit]);
      }
    });
  }
  if constexpr (std::same_as<Entry, glvet::Variable>) {
    if (field.type != Numbers || number == 0) return;
    out.key(field.name).list([&] {
      for (const double item : entry.numbers(field.key)) out.real(item);
    });
  }
}

void describe_entry(JsonWriter& out, const auto& entry, glvet_record record) {
  for (const glvet::Field& field : fields_of(record)) describe_field(out, entry, field);
}

void write_entries(JsonWriter& out, std::string_view key, const auto& entries, glvet_record record) {
  write_objects(out, key, entries,
                [record](JsonWriter& item, const auto& entry) { describe_entry(item, entry, record); });
}

void describe_message(JsonWriter& out, const Message& message, const Job& job) {
  out.member("severity", word(message.severity));
  out.member("name", message.name);
  out.member("message", message.text);
  if (!message.replacement.empty()) out.member("replacement", message.replacement);
  if (!message.has_place()) return;
  out.member("stage", word(message.stage));
  if (message.file && message.file->name != source_of(job, message.stage).name) out.member("file", message.file->name);
  out.member("line", message.line);
  out.member("column", message.column);
  out.member("endLine", message.end_line);
  out.member("endColumn", message.end_column);
  out.member("offset", message.offset);
  out.member("length", message.length);
}

void describe_step(JsonWriter& out, const glvet::Result& result, std::span<const Message> messages, const Job& job) {
  using Group = std::span<const Message>;  // an error or a warning, then its notes
  std::vector<Group> groups;
  for (const Message& message : messages) {
    if (message.severity != glvet::Severity::Note || groups.empty()) groups.emplace_back(&message, 0);
    groups.back() = {groups.back().data(), groups.back().size() + 1};
  }
  const auto describe = [&](JsonWriter& item, const Message& message) { describe_message(item, message, job); };
  out.member("ok", result.ok() && std::ranges::count(messages, glvet::Severity::Error, &Message::severity) == 0);
  out.member("log", result.log());
  write_objects(out, "diagnostics", groups, [&](JsonWriter& item, Group group) {
    describe(item, group.front());
    if (group.size() > 1) write_objects(item, "notes", group.subspan(1), describe);
  });
}

void describe_block(JsonWriter& out, const glvet::Variable& block) {
  describe_entry(out, block, GLVET_RECORD_BLOCK);
  write_entries(out, "members", block.fields(), GLVET_RECORD_MEMBER);
}

// `read` gives the entries of the list with that number.
void write_bindings(JsonWriter& out, std::string_view key, glvet_record first_record, const auto& read) {
  out.key(key).object([&] {
    for (int list = 0; const char* name : {"buffers", "uniforms", "constants", "textures", "inputs", "outputs"}) {
      write_entries(out, name, read(list), first_record + list);
      ++list;
    }
  });
}

void describe_program(JsonWriter& out, const Job& job, const Outcome& outcome) {
  const glvet::Program& program = *outcome.program;
  describe_step(out, program, outcome.messages.back(), job);
  for (const ListWords& words : kLists) {
    if (words.list == glvet::List::UniformBlocks) {
      write_objects(out, words.key, program.variables(words.list), describe_block);
    } else {
      write_entries(out, words.key, program.variables(words.list), GLVET_RECORD_LEAF);
    }
  }
  if (job.sources.front().is_bytecode)
    write_entries(out, "registers", program.variables(glvet::List::Registers), GLVET_RECORD_REGISTERS);
  if (program.binding_model() != glvet::BindingModel::BySet) return;
  write_bindings(out, "bindings", GLVET_RECORD_BINDING,
                 [&](int list) { return program.bindings(static_cast<glvet::BindingList>(list)); });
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
      describe_entry(item, variable, GLVET_RECORD_DECLARATION);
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
  describe_step(out, result, outcome.messages[index], job);
  if (!source.name.empty()) out.member("file", source.name);
  if (job.lists_effect) return out.members_of(result.code(source.stage).value_or("{}"));
  if (source.is_bytecode && result.ok() && !job.preprocess && !job.tree_after) {
    write_entries(out, "constants", result.variables(glvet::List::Constants), GLVET_RECORD_CONSTANT);
    write_entries(out, "registers", result.variables(glvet::List::Registers), GLVET_RECORD_REGISTERS);
  }
  const glvet::Result& with_code = outcome.with_code(index);
  if (const auto code = outcome.code(index, source.stage)) {
    out.key(job.tree_after ? "tree" : job.preprocess ? "preprocessed" : "code");
    with_code.code_is_binary() ? out.value(to_base64(*code)) : out.value(*code);
  }
  if (with_code.binding_model() == glvet::BindingModel::ByRegister) {
    write_bindings(out, "hlsl", GLVET_RECORD_HLSL,
                   [&](int list) { return with_code.hlsl_bindings(source.stage, static_cast<glvet::HlslList>(list)); });
  }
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
      out.key(job.lists_effect ? "effect" : word(job.sources[index].stage)).object([&] {
        describe_stage(out, job, outcome, index);
      });
    if (outcome.program)
      out.key(job.sources.size() == 2 ? "link" : "reflection").object([&] { describe_program(out, job, outcome); });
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

}  // namespace project

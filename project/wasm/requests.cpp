// The module's one function, which answers web/package/tools/. Requests and replies are JSON. A file's name or text may
// be any bytes, so each string holds one character for each byte.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "../check.h"
#include "../convert.h"
#include "../paths.h"
#include "../reach.h"
#include "../reports/findings.h"
#include "../reports/json_report.h"
#include "../reports/text_report.h"
#include "../reports/words.h"
#include "../text/scanner.h"

namespace project {
namespace {

using nlohmann::json;

std::string bytes_of_characters(const std::string& text) {
  std::string bytes;
  for (size_t at = 0; at < text.size(); ++at) {
    const bool is_lead = (text[at] & 0x80) != 0;
    bytes += is_lead ? static_cast<char>(text[at] << 6 | (text[at + 1] & 0x3F)) : text[at];
    at += is_lead ? 1 : 0;
  }
  return bytes;
}

std::string characters_of_bytes(const std::string& bytes) {
  std::string text;
  for (const unsigned char byte : bytes) {
    if (byte >= 0x80) text += static_cast<char>(0xC0 | byte >> 6);
    text += static_cast<char>(byte >= 0x80 ? byte & 0xBF : byte);
  }
  return text;
}

void recode_strings(json& value, std::string (*recode)(const std::string&)) {
  if (value.is_string()) value = recode(value.get_ref<const std::string&>());
  if (!value.is_structured()) return;
  for (json& member : value) recode_strings(member, recode);
}

json describe_commands() {
  json commands = json::array();
  for (const CommandForm& form : command_forms()) {
    if (!form.files_help) continue;
    Invocation unused;
    json flags = json::array();
    for (const Flag& flag : flags_of(form.command, unused))
      flags.push_back({{"names", flag.names}, {"syntax", flag.syntax}, {"help", flag.help}});
    commands.push_back({{"name", form.name},
                        {"help", form.help},
                        {"filesHelp", form.files_help},
                        {"flags", flags},
                        {"footer", help_footer(form.command)}});
  }
  return {{"commands", commands}, {"version", glvet::version()}};
}

Invocation read_invocation(const json& given) {
  Invocation invocation;
  invocation.command =
      std::ranges::find(command_forms(), given["command"].get<std::string>(), &CommandForm::name)->command;
  invocation.files = given["files"];
  invocation.finds_scripts = true;
  for (const json& options : given["options"]) read_choices(Field("options", options), ".", invocation.choices);
  const std::vector<Flag> flags = flags_of(invocation.command, invocation);
  for (const json& pair : given["flags"])
    std::ranges::find(flags, pair[0].get<std::string>(), &Flag::names)->take(pair[1]);
  settle(invocation);
  return invocation;
}

json describe_search(const Invocation& invocation) {
  const FoundShaders found = find_shaders(invocation);
  json entries = json::array();
  for (const FoundEntry& entry : found.entries) {
    entries.push_back(
        {{"paths", entry.paths}, {"top", entry.top}, {"problem", entry.problem}, {"isScript", entry.is_script}});
  }
  return {{"entries", entries}, {"unknownStage", found.unknown_stage}};
}

// A script, and the modules that it imports.
class Script {
 public:
  Script(const Invocation& invocation, const FoundEntry& entry) : name_(entry.paths[0]) {
    Configs configs(invocation.choices);
    choices_ = choices_for_entry(configs, name_, entry.top);
    reach_.emplace(name_, choices_.granted);
  }

  json open() {
    const bool uses_three = std::ranges::any_of(reach_->tops(), [&](const std::string& top) {
      const auto& manifest = reach_->open(top + "/package.json").file;
      return manifest && manifest->text.find("\"three\"") != std::string::npos;
    });
    return {{"name", name_}, {"text", file_named(name_)->text}, {"usesThree", uses_three}};
  }

  // Null unless it is a file of the project.
  json open_import(const std::string& from, std::string specifier) {
    specifier = specifier.substr(0, specifier.find('?'));
    if (!specifier.starts_with('.')) return nullptr;
    const std::string path = join_paths(parent_of(host::real_path(from)), specifier);
    const std::string stem = ending_of(path) == ".js" ? path.substr(0, path.size() - 3) : path;
    for (const std::string& choice :
         {path, stem + ".ts", stem + ".js", stem + ".tsx", stem + ".jsx", stem + "/index.ts", stem + "/index.js"}) {
      const auto& file = reach_->open(choice).file;
      if (file) return {{"name", file->path == host::real_path(name_) ? name_ : file->name}, {"text", file->text}};
    }
    return nullptr;
  }

  Draft draft_of(const json& shader) {
    Draft draft = {name_, parse_stage(shader["stage"]), choices_, {}, false, shader["preludes"]};
    if (shader["isCertain"]) {
      std::erase_if(draft.choices.preludes,
                    [](const std::string& name) { return name == "three" || name == "shadertoy"; });
      if (!draft.choices.preludes.empty())
        draft.choices.preludes.insert(draft.choices.preludes.begin(), draft.guessed_preludes[0]);
    }
    for (const auto& [name, value] : shader["defines"].items())
      draft.choices.settings.define(name, value.get<std::string>());
    for (const json& part : shader["parts"]) {
      const Place place = {file_named(part["file"]), part["offset"], part["length"]};
      if (place.offset + place.length > place.file->text.size())
        host::refuse(unreadable(name_, "it changed while it was read"), name_);
      part.contains("text") ? draft.text.write(part["text"].get<std::string>(), place) : draft.text.copy(place);
    }
    return draft;
  }

 private:
  std::shared_ptr<const TextFile> file_named(const std::string& name) {
    if (name == name_) return own_file_ ? own_file_ : own_file_ = read_entry(name_, choices_);
    const auto& file = reach_->open(located(name)).file;
    if (!file) host::refuse(unreadable(name, "it changed while it was read"), name);
    return file;
  }

  std::string name_;
  Choices choices_;
  std::optional<Reach> reach_;
  std::shared_ptr<const TextFile> own_file_;
};

// All that an editor or a bundler needs. A place is [file, offset, length], where `file` is an index into `files`.
json describe_details(const Judgement& judgement) {
  const Job& job = judgement.job;
  json files = json::array();
  std::map<const TextFile*, size_t> indices;
  const auto place = [&](const TextFile& file, size_t offset, size_t length) {
    const auto [entry, is_new] = indices.try_emplace(&file, files.size());
    if (is_new)
      files.push_back({{"name", file.name}, {"path", file.path}, {"text", file.path.empty() ? file.text : ""}});
    return json::array({entry->second, offset, length});
  };
  json messages = json::array();
  for (const std::vector<Message>& step : judgement.outcome.messages) {
    for (const Message& message : step) {
      json& item = messages.emplace_back(
          json{{"severity", word(message.severity)}, {"name", message.name}, {"message", message.text}});
      if (!message.replacement.empty()) item["replacement"] = message.replacement;
      if (message.file) item["place"] = place(*message.file, message.offset, message.length);
    }
  }
  json shaders = json::array();
  for (size_t index = 0; index < job.sources.size() && !job.sources[index].is_bytecode; ++index) {
    const Source& source = job.sources[index];
    json pieces = json::array();
    for (const Piece& piece : source.map.pieces()) {
      pieces.push_back(
          json::array({piece.start, piece.is_copy, place(*piece.place.file, piece.place.offset, piece.place.length)}));
    }
    json options = options_as_json(*source.settings);
    if (!options.contains("spec")) options["spec"] = spec_by_version(job) == glvet::Spec::WebGL2 ? "webgl2" : "webgl1";
    shaders.push_back({{"name", source.name},
                       {"stage", word(source.stage)},
                       {"text", source.text},
                       {"bundled", judgement.bundled[index]},
                       {"options", options},
                       {"pieces", pieces}});
  }
  return {{"files", files},
          {"messages", messages},
          {"shaders", shaders},
          {"reply", json_report({}, job, judgement.outcome)}};
}

// Whether any branch of the text has `uniform TYPE name` or `varying TYPE name`.
bool declares_input(std::string_view text, std::string_view name) {
  Scanner scanner(text);
  while (const Token token = scanner.next()) {
    if ((token.text == "uniform" || token.text == "varying") && scanner.next() && scanner.take(name)) return true;
  }
  return false;
}

// What tells a script's wrong shader from a part of one.
json describe_gist(const Judgement& judgement) {
  const Job& job = judgement.job;
  json gist = json::array();
  for (size_t index = 0; index < job.sources.size(); ++index) {
    const std::vector<Message>& messages = judgement.outcome.messages[index];
    const auto error = std::ranges::find(messages, glvet::Severity::Error, &Message::severity);
    json& item = gist.emplace_back(json{{"hasMain", !find_word(job.sources[index].text, "main").empty()}});
    if (error == messages.end()) continue;
    const std::string token = file_text_of(*error, job).substr(error->offset, error->length);
    item["error"] = {
        {"name", error->name}, {"token", token}, {"isInSomeBranch", declares_input(job.sources[index].text, token)}};
  }
  return gist;
}

json answer_check(glvet::Compiler& compiler, const Invocation& invocation, const FoundEntry& entry,
                  const json& request) {
  std::vector<Draft> drafts;
  if (request.contains("shaders")) {
    Script script(invocation, entry);
    for (const json& shader : request["shaders"]) drafts.push_back(script.draft_of(shader));
  } else {
    drafts = read_drafts(entry, invocation.choices);
  }
  const Judgement judgement = judge(compiler, invocation, std::move(drafts));
  const Report report = report_judgement(invocation.format, judgement);
  json reply = {{"exit", report.exit}, {"text", report.text}};
  if (request.contains("shaders")) reply["gist"] = describe_gist(judgement);
  if (request.value("wantsDetails", false)) reply["details"] = describe_details(judgement);
  return reply;
}

json describe_conversion(const Conversion& conversion) {
  json files = json::array();
  for (const Conversion::File& file : conversion.files) files.push_back({{"path", file.path}, {"bytes", file.bytes}});
  return {{"exit", conversion.exit},
          {"diagnostics", conversion.diagnostics},
          {"printed", conversion.printed},
          {"files", files},
          {"isBinary", conversion.is_binary}};
}

json answer(const json& request) {
  static glvet::Compiler compiler;
  const std::string ask = request["ask"];
  if (ask == "commands") return describe_commands();
  if (ask == "error") return text_error(request["why"].get<std::string>());
  if (ask == "partners") return partners_of(request["path"]);
  if (ask == "isScript") return is_named_as_script(request["path"]);

  const Invocation invocation = read_invocation(request["invocation"]);
  if (ask == "settle") {
    return {{"isText", invocation.format == Format::Text},
            {"isSarif", invocation.format == Format::Sarif},
            {"link", invocation.link},
            {"watch", invocation.watch},
            {"isFolder", converts_folder(invocation)}};
  }
  if (ask == "search") return describe_search(invocation);
  if (ask == "convert") return describe_conversion(convert(compiler, invocation));
  if (ask == "finish") {
    const Counts counts = {request["byExit"], request["programs"], request["unknownStage"], request["unknownText"]};
    return {{"printed", invocation.format == Format::Sarif ? sarif_report(request["texts"].get<std::string>()) : ""},
            {"summary", invocation.format == Format::Json ? "" : summary_line(counts)}};
  }

  const FoundEntry entry = {request["entry"]["paths"], request["entry"]["top"]};
  if (ask == "open") return Script(invocation, entry).open();
  if (ask == "import") return Script(invocation, entry).open_import(request["from"], request["specifier"]);
  if (ask == "check") return answer_check(compiler, invocation, entry, request);
  return report_unjudged(invocation.format, request["exit"], entry.paths, request["why"].get<std::string>(),
                         request["blamed"])
      .text;
}

}  // namespace
}  // namespace project

// The reply lasts until the next call.
extern "C" __attribute__((export_name("glvet_tools_ask"))) const char* glvet_tools_ask(const char* text, size_t size,
                                                                                       size_t* length) {
  static std::string reply;
  nlohmann::json request = nlohmann::json::parse(text, text + size);
  project::recode_strings(request, project::bytes_of_characters);
  nlohmann::json answer = project::answer(request);
  project::recode_strings(answer, project::characters_of_bytes);
  reply = answer.dump();
  *length = reply.size();
  return reply.data();
}

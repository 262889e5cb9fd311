// An effect's listing for a person to read, from the library's JSON.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "text_report.h"

namespace project {
namespace {

using nlohmann::json;

std::string joined(const json& items, std::string (*describe)(const json&)) {
  constexpr size_t kMostShown = 64;
  std::string text;
  for (size_t index = 0; index < std::min(items.size(), kMostShown); ++index) {
    text.append(index > 0 ? ", " : "").append(describe(items[index]));
  }
  return items.size() > kMostShown ? text + ", ..." : text;
}

std::string plain_text(const json& text) { return text.get<std::string>(); }

std::string preshader_note(const json& owner) {
  if (!owner.contains("preshaderInputs")) return "";
  return " (needs a preshader that reads " + joined(owner["preshaderInputs"], plain_text) + ")";
}

// A number, a string or a shader.
std::string value_text(const json& value) {
  return value.is_object() ? plain_text(value.at("profile")) + preshader_note(value) : value.dump();
}

void add_parameter(const json& value, const std::string& indent, std::string& text) {
  text.append(indent).append(plain_text(value.at("type"))).append(" ").append(plain_text(value.at("name")));
  if (value.at("elements") != 0) text += "[" + value["elements"].dump() + "]";
  if (!plain_text(value.at("semantic")).empty()) text += " : " + plain_text(value["semantic"]);
  const json values = value.value("values", json::array());
  // Most parameters start as zeros.
  if (std::ranges::any_of(values, [](const json& one) { return !one.is_null() && one != 0; })) {
    text += " = " + joined(values, value_text);
  }
  text += '\n';
  for (const json& member : value.value("members", json::array())) add_parameter(member, indent + "  ", text);
  for (const json& note : value.value("annotations", json::array()))
    add_parameter(note, indent + "  annotation ", text);
}

std::string state_text(const json& state) {
  std::string text =
      state.contains("stage") ? plain_text(state["stage"]) + " shader" : "state " + state.at("state").dump();
  if (state.contains("values")) text += " = " + joined(state["values"], value_text);
  if (state.contains("parameter")) {
    text += " = " + plain_text(state["parameter"]) + (state.contains("preshaderInputs") ? "[index]" : "");
  }
  return text + preshader_note(state);
}

std::string title(const char* kind, size_t position, const json& owner) {
  const std::string name = plain_text(owner.at("name"));
  return kind + (" " + std::to_string(position)) + (name.empty() ? "" : " " + name) + ":\n";
}

}  // namespace

std::string text_effect(const glvet::Result& listing) {
  const json effect = json::parse(listing.code(glvet::Stage::Vertex).value_or(""));
  std::string text = "parameters:\n";
  for (const json& parameter : effect.at("parameters")) add_parameter(parameter, "  ", text);
  for (size_t t = 0; const json& technique : effect.at("techniques")) {
    text += title("technique", t++, technique);
    for (size_t p = 0; const json& pass : technique.at("passes")) {
      text += "  " + title("pass", p++, pass);
      for (const json& state : pass.at("states")) text += "    " + state_text(state) + "\n";
    }
  }
  return text;
}

}  // namespace project

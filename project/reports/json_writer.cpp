#include "json_writer.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "../host.h"

namespace project {

// The library escapes what is rare. A file's name or a quoted key may be any bytes.
void JsonWriter::value(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  separate();
  text_ += '"';
  for (auto at = text.begin(), end = at; at != text.end(); at = end) {
    if (is_plain(*at)) {
      end = std::find_if_not(at, text.end(), is_plain);
      text_.append(at, end);
    } else if (*at == '\n') {
      end = at + 1;
      text_ += "\\n";
    } else {
      end = std::find_if(at, text.end(), is_plain);
      const std::string quoted =
          nlohmann::json(std::string(at, end)).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
      text_.append(quoted, 1, quoted.size() - 2);
    }
  }
  text_ += '"';
}

void JsonWriter::real(double number) {
  separate();
  text_ += nlohmann::json(number).dump();
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ':';
  return *this;
}

void JsonWriter::separate() {
  if (!text_.empty() && text_.back() != '{' && text_.back() != '[' && text_.back() != ':') text_ += ',';
}

void JsonWriter::members_of(std::string_view object) {
  if (object.ends_with('\n')) object.remove_suffix(1);
  const bool is_one_line =
      object.starts_with('{') && object.ends_with('}') && object.find('\n') == std::string_view::npos;
  if (!is_one_line || !nlohmann::json::accept(object)) host::fail("the library's listing is not JSON");
  if (object.find('"') == std::string_view::npos) return;
  separate();
  text_ += object.substr(1, object.size() - 2);
}

}  // namespace project

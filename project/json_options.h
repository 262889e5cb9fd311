// The library's options as JSON, which is how a batch request and glvet.json give them.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "settings.h"

namespace project {

// A value with the key that it stood under, and its file if it has one, to name in a complaint.
class Field {
 public:
  Field(std::string key, const nlohmann::json& value, std::string file = {})
      : key_(std::move(key)), file_(std::move(file)), value_(&value) {}

  const std::string& key() const { return key_; }
  bool is_text() const;

  // Each of these refuses a value of another type.
  const std::string& text() const;
  bool boolean() const;
  float real() const;
  int64_t integer() const;
  std::vector<Field> elements() const;
  std::vector<Field> members() const;
  // A null counts as absent.
  std::optional<Field> find(const std::string& key) const;

  [[noreturn]] void refuse(const std::string& complaint) const;

 private:
  const nlohmann::json& expect(bool holds, const char* what) const;

  std::string key_;
  std::string file_;
  const nlohmann::json* value_;
};

// A request may pass on every extension and limit that a page has. In a file, an unknown one is a mistake.
enum class Unknown { Ignored, Refused };
void read_options(const Field& root, Unknown unknown, Settings& settings);

nlohmann::json options_as_json(const Settings& settings);

}  // namespace project

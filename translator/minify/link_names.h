#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>

#include "interface.h"

namespace glvet::minifier {

// Short names for a linked pair's interface. They follow from what the two sources declare, so each stage works out
// the same ones.
class LinkNames {
 public:
  using Table = std::map<std::string, std::string, std::less<>>;  // by the author's name

  LinkNames(const ShaderInterface& vertex, const ShaderInterface& fragment);

  // The short name of a type; empty, like those below, if neither interface lists it.
  std::string_view type(std::string_view name) const { return look_up(types_, name); }
  // The short name of a variable or a block's member.
  std::string_view variable(std::string_view name) const { return look_up(variables_, name); }
  // The short name of a struct's field.
  std::string_view field(uint32_t position);

  const Table& types() const { return types_; }
  const Table& variables() const { return variables_; }

  // Replaces the mapped names.
  void map_interface(ShaderInterface& interface);

 private:
  static std::string_view look_up(const Table& table, std::string_view name);
  void add(Table& table, const std::string& name);
  void add_variables(const ShaderInterface& interface, bool active);

  Table types_;
  Table variables_;
  std::deque<std::string> fields_;
};

}  // namespace glvet::minifier

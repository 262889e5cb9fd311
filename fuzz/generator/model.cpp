#include "model.h"

#include <algorithm>

namespace glvet::fuzz {
namespace {

template <typename Predicate>
bool any_member(const Record* record, Predicate holds) {
  return record != nullptr && std::ranges::any_of(record->members, holds, &Member::type);
}

std::string brackets(uint32_t length) { return length == 0 ? "" : join({"[", std::to_string(length), "]"}); }

}  // namespace

std::string join(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

void add_to_list(std::string& list, std::string_view item) {
  if (!list.empty()) list += ", ";
  list += item;
}

bool GlslType::has_array() const { return length != 0 || any_member(record, &GlslType::has_array); }

bool GlslType::is_opaque() const {
  return record != nullptr ? record->is_block || any_member(record, &GlslType::is_opaque) : facts().is_sampler();
}

GlslType GlslType::array(uint32_t count) const {
  GlslType result = *this;
  result.length = count;
  return result;
}

bool GlslType::contains(const GlslType& part, bool to_write) const {
  if (*this == part) return true;
  if (length != 0) return element().contains(part, to_write);
  if (record != nullptr) return any_member(record, [&](GlslType type) { return type.contains(part, to_write); });
  if (!is_basic() || !part.is_basic() || facts().is_scalar() || part.facts().is_matrix()) return false;
  return facts().base == part.facts().base && (!to_write || part.facts().rows <= facts().rows);
}

std::string GlslType::spelling() const {
  return join({record != nullptr ? record->name : type_keyword(keyword), brackets(length)});
}

std::string GlslType::declare(std::string_view name) const {
  return join({element().spelling(), " ", name, brackets(length)});
}

}  // namespace glvet::fuzz

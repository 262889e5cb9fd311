#include "minify/short_names.h"

#include <algorithm>

namespace glvet::minifier {
namespace {

// Ties keep their order.
void sort_by_mentions(std::vector<uint32_t>& listed, const Census& census) {
  std::ranges::sort(listed, {},
                    [&](uint32_t symbol) { return uint64_t{~census.symbols[symbol].mentions} << 32 | symbol; });
}

}  // namespace

// The first of two characters is never `d` or `i`, which rules out `do`, `if` and `in`. Longer names start with a
// capital, as no keyword or short built-in does.
std::string short_name(uint32_t rank) {
  constexpr std::string_view kCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  constexpr std::string_view kLeadsOfTwo = "abcefghjklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  std::string_view leads = kCharacters.substr(0, kCharacters.find('0'));
  size_t index = rank;
  size_t length = 1;
  for (uint64_t tails = 1; index >= leads.size() * tails; tails *= kCharacters.size()) {
    index -= static_cast<size_t>(leads.size() * tails);
    leads = ++length == 2 ? kLeadsOfTwo : kLeadsOfTwo.substr(kLeadsOfTwo.find('A'));
  }
  std::string name(1, leads[index % leads.size()]);
  for (index /= leads.size(); name.size() < length; index /= kCharacters.size()) {
    name += kCharacters[index % kCharacters.size()];
  }
  return name;
}

void ShortNames::reserve(std::string_view name, uint32_t holder) {
  uint32_t& known = reserved_[std::string(name)];
  if (holder != 0) known = known == 0 || known == holder ? holder : kNeverHidden;
}

ShortNames::Slot& ShortNames::slot(uint32_t rank) {
  while (rank >= slots_.size()) {
    std::string name = short_name(static_cast<uint32_t>(slots_.size()));
    const auto found = reserved_.find(name);
    const bool is_taken = found != reserved_.end();
    slots_.push_back({std::move(name), is_taken, is_taken ? found->second : 0});
  }
  return slots_[rank];
}

void ShortNames::assign(Census& census) {
  const auto count = static_cast<uint32_t>(census.symbols.size());
  std::vector<uint32_t> structs;
  std::vector<uint32_t> globals;
  for (uint32_t index = 1; index < count; ++index) {
    const Symbol& symbol = census.symbols[index];
    if (symbol.is_shared || symbol.kind == SymbolKind::Field || symbol.kind == SymbolKind::Local) continue;
    (symbol.kind == SymbolKind::Struct ? structs : globals).push_back(index);
  }
  // Nothing hides a struct: some drivers' lexers take a type's name for a type wherever it stands.
  assign_globals(census, std::move(structs), false);
  assign_globals(census, std::move(globals), true);

  std::vector<uint32_t> users(count);
  for (uint32_t owner = 1; owner < count; ++owner) {
    for (const uint32_t global : census.symbols[owner].globals) users[global] = owner;
    if (!census.symbols[owner].is_shared) assign_members(census, owner, users);
  }
}

void ShortNames::assign_globals(Census& census, std::vector<uint32_t> listed, bool may_be_hidden) {
  sort_by_mentions(listed, census);
  for (const uint32_t symbol : listed) {
    while (slot(next_global_).is_taken) ++next_global_;
    slot(next_global_).holder = may_be_hidden ? symbol : kNeverHidden;
    census.symbols[symbol].rank = next_global_++;
  }
}

// `users` holds `owner` for each global that it mentions.
void ShortNames::assign_members(Census& census, uint32_t owner, const std::vector<uint32_t>& users) {
  std::vector<uint32_t>& members = census.symbols[owner].members;
  sort_by_mentions(members, census);
  size_t next = 0;
  for (const uint32_t member : members) {
    while (users[slot(hideable_rank(next)).holder] == owner) ++next;
    census.symbols[member].rank = hideable_rank(next++);
  }
}

uint32_t ShortNames::hideable_rank(size_t index) {
  for (uint32_t rank = hideable_ranks_.empty() ? 0 : hideable_ranks_.back() + 1; index >= hideable_ranks_.size();
       ++rank) {
    if (slot(rank).holder != kNeverHidden) hideable_ranks_.push_back(rank);
  }
  return hideable_ranks_[index];
}

}  // namespace glvet::minifier

// Lists what the printer will declare, and counts how often it will mention each.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "shader.h"

namespace glvet::minifier {

enum class SymbolKind : uint8_t { Struct, Field, Global, Function, Local };

// Something that has a name. It outlives the tree, so that it can stand for one declaration in several variants.
struct Symbol {
  SymbolKind kind{};
  bool is_shared = false;         // the host or the other stage knows it by name
  bool states_precision = false;  // in some variant it differs from the default
  uint32_t mentions = 0;
  uint32_t rank = 0;              // of its short name
  std::vector<uint32_t> members;  // a struct's fields, or a function's locals
  std::vector<uint32_t> globals;  // the variables and functions that a function mentions
};

// A symbol's place in one tree.
struct Declaration {
  uint32_t symbol;
  uint32_t handle;   // a StructId, FieldId, VariableId or FunctionId, by the symbol's kind
  StructId owner{};  // of a field
};

class Census {
 public:
  // A census of variants takes several trees of one source. It gives declarations of the same name in the same place
  // one symbol, so that they are printed alike.
  explicit Census(bool of_variants) : of_variants_(of_variants) {}

  // Adds a tree's counts, and gives its declarations. Sets `is_used` on just those globals that are to be declared.
  std::vector<Declaration> count(Shader& shader);

  bool of_variants() const { return of_variants_; }

  std::vector<Symbol> symbols{Symbol{}};  // 0 is none

 private:
  class Counter;

  // The symbols of one name and place, in the order in which a tree declares them.
  struct Namesakes {
    std::vector<uint32_t> symbols;
    uint32_t tree = 0;
    uint32_t taken = 0;  // by that tree
  };
  using Key = std::tuple<SymbolKind, bool, uint32_t, std::string>;

  uint32_t take_symbol(SymbolKind kind, bool is_shared, uint32_t owner, std::string_view name);

  bool of_variants_;
  uint32_t trees_ = 0;
  std::map<Key, Namesakes> known_;
};

}  // namespace glvet::minifier

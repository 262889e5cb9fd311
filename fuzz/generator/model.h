// What the generator knows of the program so far.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "types.h"

namespace glvet::fuzz {

// Braces are evaluated left to right, unlike the operands of `+`, so every compiler draws the same choices.
std::string join(std::initializer_list<std::string_view> parts);
void add_to_list(std::string& list, std::string_view item);

struct Record;

struct GlslType {
  GlslType(TypeId of_keyword) : keyword(of_keyword) {}
  explicit GlslType(const Record& of_record) : record(&of_record) {}
  bool operator==(const GlslType&) const = default;

  bool is_keyword() const { return record == nullptr && length == 0; }
  bool is_basic() const { return is_keyword() && facts().is_basic(); }
  const Type& facts() const { return keyword_type(keyword); }
  bool has_array() const;
  bool is_opaque() const;  // holds a sampler, or is a block
  GlslType array(uint32_t count) const;
  GlslType element() const { return array(0); }
  // Whether indices, fields and swizzles lead from this type to `part`.
  bool contains(const GlslType& part, bool to_write) const;

  std::string spelling() const;
  std::string declare(std::string_view name) const;

  TypeId keyword{};
  const Record* record = nullptr;
  uint32_t length = 0;  // 0: not an array
};

struct Member {
  std::string name;
  GlslType type;
};

// A struct or a block.
struct Record {
  std::string name;
  std::vector<Member> members;
  bool is_block = false;
};

// A bit for each variable. Variables may share one, which only makes the generator more careful.
struct Effects {
  bool conflicts_with(Effects other) const {
    return (written & (other.read | other.written)) || (read & other.written);
  }
  void add(Effects other) {
    read |= other.read;
    written |= other.written;
  }

  uint64_t read = 0;
  uint64_t written = 0;
};

enum class Role : uint8_t { Constant, ReadOnly, Interpolated, Counter, Private, Output };

struct Symbol {
  bool is_writable() const { return role == Role::Private || role == Role::Output; }

  std::string name;
  GlslType type;
  Role role;
  bool needs_constant_index = false;  // and, if it is an array, can't be used whole
  bool is_in_block = false;
  uint64_t bit = 0;
  size_t hidden_by = 0;  // the position of the symbol that took its name, or 0
};

enum class Direction : uint8_t { In, Out, InOut };

struct Argument {
  GlslType type;
  Direction direction;
};

struct Routine {
  std::string name;
  GlslType result = kVoid;
  std::vector<Argument> arguments;
  Effects effects;    // on globals
  uint32_t work = 0;  // the most steps that one call takes
};

}  // namespace glvet::fuzz

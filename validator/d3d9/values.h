// What registers hold, as variables and literals.
//
// Each instruction's result is a new variable of just its width that never changes, and a register only remembers where
// its components are. So a `mov` makes no code, and the optimiser finds expressions to join. Only a component that
// crosses a branch, a loop or a call is stored in a variable for its register: its home.
#pragma once

#include <array>
#include <vector>

#include "d3d9/bytecode.h"
#include "d3d9/syntax.h"

namespace glvet::d3d9 {

constexpr TypeId kVec2 = vector_type(Base::Float, 2);
constexpr TypeId kVec4 = vector_type(Base::Float, 4);

struct Component {
  enum class Kind : uint8_t { Literal, Variable, Element, Home };

  Kind kind{};
  Base base = Base::Float;
  uint8_t width = 0;  // of the vector that it is part of
  uint8_t lane = 0;
  NameId variable{};
  uint32_t number = 0;  // a Literal's bits, an Element's index, or a Home's slot

  static Component literal(float value) { return {.number = Scalar::of(value).bits}; }
  bool operator==(const Component&) const = default;
};
using Vector = std::array<Component, 4>;

Vector literal_vector(Base base, const std::array<uint32_t, 4>& bits);
// The components of a variable, or of an array's element. A scalar is in all four lanes.
Vector vector_of(NameId variable, Base base = Base::Float, uint32_t width = 4);
Vector element_of(NameId array, uint32_t element, Base base, uint32_t width);
// Whether `lanes` all hold the same.
bool is_replicated(const Vector& vector, Lanes lanes);

// Numbers the registers that can be written.
using Slot = uint32_t;
Slot slot_of(Bank bank, uint32_t number);

class Values {
 public:
  Values(Syntax& syntax, Profile profile, bool has_subroutines);

  // An expression with `lanes.count` components.
  ExprId gather(const Vector& vector, Lanes lanes);
  // Declares a variable for `value`, whose components go to `lanes`; or to all, if it is a scalar.
  Vector define(Lanes lanes, ExprId value, Base base = Base::Float);
  // The first `width` components, in one variable if they were in several. Asking again gives the same variable.
  Vector joined(const Vector& vector, uint32_t width);
  // Declares a variable that every routine can see, and that gets `value` at the start of `main`.
  void define_on_entry(TypeId type, NameId name, ExprId value);
  // Makes a variable statically used, even if all that reads it is a `mov` whose result nothing reads.
  void mention(NameId name) { syntax_.add(on_entry, syntax_.expression(syntax_.name(name))); }

  const Vector& read(Slot slot) const { return registers_[slot].components; }
  // No component may be a home, which could change.
  void write(Slot slot, uint32_t mask, const Vector& value);

  // Brings the homes up to date here. Control may go elsewhere only after this.
  void settle();
  // Counts writes, to tell those inside a block from those before it.
  uint32_t now() const { return write_count_; }
  // From here on these components are read from their homes.
  void forget(Slot slot, uint32_t mask);
  void forget_written_after(uint32_t time);
  void forget_all();
  void start_subroutine();
  // Declares the homes that are read, and puts the stores to them in place. Call it after all else.
  void finish();

  StmtList on_entry{};  // the start of `main`

  static constexpr Slot kSlotCount = 60;

 private:
  struct Register {
    Vector components{};
    std::array<uint32_t, 4> written_at{};
    NameId home{};
    uint8_t unsettled = 0;  // a mask, like the next
    uint8_t read_from_home = 0;
  };
  // A store that is made only if something reads the home.
  struct Store {
    StmtId place;
    Slot slot;
    uint8_t mask;
    Vector value;
  };

  struct Join {
    Vector parts;  // zeros in the lanes that were not asked for
    uint32_t width;
    Vector whole;
  };

  ExprId gather_run(const Vector& vector, const uint8_t* first, const uint8_t* last);
  NameId home_of(Slot slot);

  Syntax& syntax_;
  Profile profile_;
  bool has_subroutines_;
  uint32_t write_count_ = 0;
  std::array<Register, kSlotCount> registers_{};
  std::vector<Store> stores_;
  std::array<Join, 4> recent_joins_{};  // in the block in hand
  size_t join_count_ = 0;
};

}  // namespace glvet::d3d9

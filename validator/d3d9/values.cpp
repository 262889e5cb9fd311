#include "d3d9/values.h"

#include <algorithm>
#include <utility>

#include "d3d9/disassembler.h"

namespace glvet::d3d9 {
namespace {

struct SlotRange {
  Bank bank;
  Slot first;
};
constexpr std::array<SlotRange, 9> kSlotRanges = {{
    {Bank::Temporary, 0},
    {Bank::Output, 32},
    {Bank::Raster, 44},
    {Bank::Color, 47},
    {Bank::ColorVarying, 51},
    {Bank::Texture, 53},
    {Bank::Depth, 57},
    {Bank::Address, 58},
    {Bank::Predicate, 59},
}};

const SlotRange& range_of(Slot slot) { return std::ranges::upper_bound(kSlotRanges, slot, {}, &SlotRange::first)[-1]; }

Base base_of(Slot slot) {
  return slot == slot_of(Bank::Address, 0) ? Base::Int : slot == slot_of(Bank::Predicate, 0) ? Base::Bool : Base::Float;
}

bool share_vector(const Component& a, const Component& b) {
  return a.kind == b.kind && (a.kind == Component::Kind::Literal || (a.variable == b.variable && a.number == b.number));
}

}  // namespace

Vector literal_vector(Base base, const std::array<uint32_t, 4>& bits) {
  Vector vector;
  for (size_t lane = 0; lane < 4; ++lane) vector[lane] = {.base = base, .number = bits[lane]};
  return vector;
}

Vector vector_of(NameId variable, Base base, uint32_t width) {
  Vector vector;
  for (uint32_t lane = 0; lane < 4; ++lane) {
    vector[lane] = {Component::Kind::Variable, base, static_cast<uint8_t>(width),
                    static_cast<uint8_t>(std::min(lane, width - 1)), variable};
  }
  return vector;
}

Vector element_of(NameId array, uint32_t element, Base base, uint32_t width) {
  Vector vector = vector_of(array, base, width);
  for (Component& component : vector) {
    component.kind = Component::Kind::Element;
    component.number = element;
  }
  return vector;
}

bool is_replicated(const Vector& vector, Lanes lanes) {
  return std::all_of(lanes.begin() + 1, lanes.end(),
                     [&](uint8_t lane) { return vector[lane] == vector[lanes.lanes[0]]; });
}

Slot slot_of(Bank bank, uint32_t number) {
  return std::ranges::find(kSlotRanges, bank, &SlotRange::bank)->first + number;
}

Values::Values(Syntax& syntax, Profile profile, bool has_subroutines)
    : syntax_(syntax), profile_(profile), has_subroutines_(has_subroutines) {
  for (const Bank bank : {Bank::Address, Bank::Predicate}) {
    registers_[slot_of(bank, 0)].components = literal_vector(base_of(slot_of(bank, 0)), {});
  }
}

NameId Values::home_of(Slot slot) {
  NameId& home = registers_[slot].home;
  const auto [bank, first] = range_of(slot);
  if (!home) home = syntax_.intern(register_name(profile_, bank, slot - first));
  return home;
}

// For components that are all literals, or all of one vector.
ExprId Values::gather_run(const Vector& vector, const uint8_t* first, const uint8_t* last) {
  const Component& head = vector[*first];
  Lanes picked;
  std::array<Scalar, 4> literals{};
  bool is_whole = last - first == head.width;
  for (; first != last; ++first, ++picked.count) {
    const Component& component = vector[*first];
    literals[picked.count] = {component.number};
    picked.lanes[picked.count] = component.lane;
    is_whole &= component.lane == picked.count;
  }
  if (head.kind == Component::Kind::Literal) return syntax_.constant(head.base, {literals.data(), picked.count});
  if (head.kind == Component::Kind::Home) {
    for (const uint8_t lane : picked) registers_[head.number].read_from_home |= static_cast<uint8_t>(1U << lane);
  }
  const bool spreads = head.width == 1 && picked.count > 1;
  const ExprId constructor = spreads ? syntax_.callee(vector_type(head.base, picked.count)) : ExprId{};
  ExprId whole = syntax_.name(head.kind == Component::Kind::Home ? home_of(head.number) : head.variable);
  if (head.kind == Component::Kind::Element) {
    whole = syntax_.index({whole, syntax_.integer(static_cast<int32_t>(head.number))});
  }
  return spreads ? syntax_.call({constructor, whole}) : is_whole ? whole : syntax_.swizzle(whole, picked);
}

ExprId Values::gather(const Vector& vector, Lanes lanes) {
  const auto run_end = [&](const uint8_t* first) {
    return std::find_if(first + 1, lanes.end(),
                        [&](uint8_t lane) { return !share_vector(vector[*first], vector[lane]); });
  };
  if (run_end(lanes.begin()) == lanes.end()) return gather_run(vector, lanes.begin(), lanes.end());
  std::array<ExprId, 5> parts{syntax_.callee(vector_type(vector[lanes.lanes[0]].base, lanes.count))};
  size_t count = 1;
  for (const uint8_t* first = lanes.begin(); first != lanes.end();) {
    const uint8_t* last = vector[*first].kind == Component::Kind::Literal ? first + 1 : run_end(first);
    parts[count++] = gather_run(vector, first, last);
    first = last;
  }
  return syntax_.call({parts.data(), count});
}

Vector Values::define(Lanes lanes, ExprId value, Base base) {
  const NameId name = syntax_.fresh_name();
  syntax_.add(syntax_.variable(vector_type(base, lanes.count), name, value));
  Vector vector = vector_of(name, base, lanes.count);
  for (uint32_t at = 0; at < lanes.count; ++at) vector[lanes.lanes[at]].lane = static_cast<uint8_t>(at);
  return vector;
}

Vector Values::joined(const Vector& vector, uint32_t width) {
  const std::span used(vector.data(), width);
  if (std::ranges::all_of(used, [&](const Component& one) { return share_vector(one, vector[0]); })) return vector;
  // A home may have changed since.
  if (std::ranges::count(used, Component::Kind::Home, &Component::kind) > 0) return vector;
  Vector parts{};
  std::ranges::copy(used, parts.begin());
  for (const Join& join : recent_joins_) {
    if (join.width == width && join.parts == parts) return join.whole;
  }
  Vector whole = define(Lanes::first(width), gather(vector, Lanes::first(width)));
  recent_joins_[join_count_++ % recent_joins_.size()] = {parts, width, whole};
  return whole;
}

void Values::define_on_entry(TypeId type, NameId name, ExprId value) {
  if (!has_subroutines_) return syntax_.add(on_entry, syntax_.variable(type, name, value));
  syntax_.add(syntax_.globals, syntax_.variable(type, name));
  // The value was made before the target could be, so it passes through a local.
  const NameId local = syntax_.fresh_name();
  syntax_.add(on_entry, syntax_.variable(type, local, value));
  syntax_.add(on_entry, syntax_.assignment({syntax_.name(name), syntax_.name(local)}));
}

void Values::write(Slot slot, uint32_t mask, const Vector& value) {
  Register& target = registers_[slot];
  target.unsettled |= static_cast<uint8_t>(mask);
  ++write_count_;
  for (const uint8_t lane : Lanes::of_mask(mask)) {
    target.components[lane] = value[lane];
    target.written_at[lane] = write_count_;
  }
}

void Values::settle() {
  for (Join& join : recent_joins_) join.width = 0;
  StmtId place{};
  for (Slot slot = 0; slot < kSlotCount; ++slot) {
    Register& source = registers_[slot];
    if (source.unsettled == 0) continue;
    // The checker drops an empty statement.
    if (!place) syntax_.add(place = syntax_.expression({}));
    stores_.push_back({place, slot, std::exchange(source.unsettled, uint8_t{0}), source.components});
  }
}

void Values::forget(Slot slot, uint32_t mask) {
  for (const uint8_t lane : Lanes::of_mask(mask)) {
    registers_[slot].components[lane] = {Component::Kind::Home, base_of(slot), 4, lane, {}, slot};
  }
}

void Values::forget_written_after(uint32_t time) {
  for (Slot slot = 0; slot < kSlotCount && time != write_count_; ++slot) {
    for (uint32_t lane = 0; lane < 4; ++lane) {
      if (registers_[slot].written_at[lane] > time) forget(slot, 1U << lane);
    }
  }
}

void Values::forget_all() {
  for (Slot slot = 0; slot < kSlotCount; ++slot) forget(slot, kFullMask);
}

void Values::start_subroutine() {
  recent_joins_ = {};
  // What `main` wrote after its last call is no subroutine's to store.
  for (Register& each : registers_) each.unsettled = 0;
  forget_all();
}

void Values::finish() {
  for (const Store& store : stores_) {
    const Lanes lanes = Lanes::of_mask(store.mask & registers_[store.slot].read_from_home);
    if (lanes.count == 0) continue;
    const ExprId home = syntax_.name(home_of(store.slot));
    syntax_.insert_after(store.place, syntax_.assignment({lanes.count == 4 ? home : syntax_.swizzle(home, lanes),
                                                          gather(store.value, lanes)}));
  }
  for (Slot slot = 0; slot < kSlotCount; ++slot) {
    if (registers_[slot].read_from_home == 0) continue;
    syntax_.add(has_subroutines_ ? syntax_.globals : on_entry,
                syntax_.variable(vector_type(base_of(slot), 4), home_of(slot)));
  }
}

}  // namespace glvet::d3d9

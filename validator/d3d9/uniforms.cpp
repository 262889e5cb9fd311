#include "d3d9/uniforms.h"

#include <algorithm>

namespace glvet::d3d9 {
namespace {

struct SetInfo {
  Bank bank;
  char letter;
  Base base;
  uint32_t width;
};
// By RegisterSet.
constexpr std::array<SetInfo, 3> kSets = {
    {{Bank::Bool, 'b', Base::Bool, 1}, {Bank::Int, 'i', Base::Int, 4}, {Bank::Float, 'c', Base::Float, 4}}};
const SetInfo& set_info(RegisterSet set) { return kSets[static_cast<size_t>(set)]; }

struct StateInfo {
  std::string_view name;
  Base base;
  uint32_t width;
  bool is_array;
};
constexpr std::array<StateInfo, static_cast<size_t>(State::Count)> kStates = {{
    {"ps_bumpMatrix", Base::Float, 4, true},
    {"ps_bumpLuminance", Base::Float, 2, true},
    {"flipY", Base::Bool, 1, false},
    {"vs_viewportSize", Base::Float, 2, false},
    {"ps_targetHeight", Base::Float, 1, false},
}};

// A run of other characters becomes one underscore, as GLSL reserves two.
std::string as_identifier(std::string prefix, std::string_view name) {
  constexpr size_t kMaxLength = 200;
  for (const char c : name.substr(0, kMaxLength)) {
    const bool is_kept = (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
    if (is_kept || !prefix.ends_with('_')) prefix += is_kept ? c : '_';
  }
  return prefix;
}

// Whether a uniform that is not from the table could have this name.
bool is_own_name(std::string_view name) {
  const std::string_view rest = name.substr(std::string_view("vs_").size());
  const bool is_numbered = rest.starts_with('s') && rest.find_first_not_of("0123456789", 1) == std::string_view::npos;
  return is_numbered || rest == "b" || rest == "i" || rest == "c" ||
         std::ranges::count(kStates, name, &StateInfo::name) > 0;
}

}  // namespace

Uniforms::Uniforms(Syntax& syntax, Values& values, const Program& program, const Summary& summary,
                   const BytecodeOptions& options)
    : syntax_(syntax),
      values_(values),
      program_(program),
      summary_(summary),
      options_(options),
      prefix_(kVs.has(program.profile) ? "vs_" : "ps_") {
  for (const RegisterSet set : {RegisterSet::Float4, RegisterSet::Int4, RegisterSet::Bool}) {
    if (use_of(set).read.none() && !use_of(set).is_indexed) continue;
    Registers needed = needed_registers(set);
    if (options.named_constants) place_named(set, needed);
    if (needed.any()) place_numbered(set, needed);
  }
}

Uniforms::Registers Uniforms::registers_of(const RegisterRange& entry) const {
  const uint32_t end = std::min(entry.first + entry.count, register_count(program_.profile, set_info(entry.set).bank));
  return end > entry.first ? ~Registers() >> (kMaxConstants - (end - entry.first)) << entry.first : Registers();
}

Uniforms::Registers Uniforms::needed_registers(RegisterSet set) const {
  const ConstantUse& use = use_of(set);
  Registers needed = use.read;
  if (use.is_indexed) {
    // A host that goes by the table sets no other register, so the others are zero.
    const bool trusts_table = program_.has_table && (options_.named_constants || options_.compact_constants);
    if (!trusts_table) return needed.set();
    for (const RegisterRange& entry : program_.constants) {
      if (entry.set == set) needed |= registers_of(entry);
    }
  }
  return needed & ~use.defined;
}

NameId Uniforms::name_for(const RegisterRange& entry) {
  std::string name = as_identifier(prefix_, entry.name);
  if (is_own_name(name) || table_names_.contains(name)) {
    const std::string stem = as_identifier(name, "_");
    for (size_t ordinal = 2; table_names_.contains(name = stem + std::to_string(ordinal));) ++ordinal;
  }
  table_names_.insert(name);
  return syntax_.intern(std::move(name));
}

void Uniforms::place_named(RegisterSet set, Registers& needed) {
  Registers taken;
  for (const RegisterRange& entry : program_.constants) {
    if (entry.set != set) continue;
    const Registers own = registers_of(entry);
    if ((own & needed).none() || (own & taken).any()) continue;
    const auto count = static_cast<uint32_t>(own.count());
    runs_.push_back({static_cast<uint32_t>(uniforms_.size()), entry.first, count, 0});
    uniforms_.push_back({name_for(entry), set, count > 1 ? count : 0});
    taken |= own;
    needed &= ~own;
  }
}

void Uniforms::place_numbered(RegisterSet set, const Registers& needed) {
  const auto uniform = static_cast<uint32_t>(uniforms_.size());
  uint32_t end = register_count(program_.profile, set_info(set).bank);
  while (!needed[end - 1]) --end;
  uint32_t length = 0;
  if (!options_.compact_constants) runs_.push_back({uniform, 0, length = end, 0});
  for (uint32_t number = 0; number < end && options_.compact_constants; ++number) {
    if (!needed[number]) continue;
    if (number == 0 || !needed[number - 1]) runs_.push_back({uniform, number, 0, length});
    ++runs_.back().count;
    ++length;
  }
  uniforms_.push_back({syntax_.intern(prefix_ + set_info(set).letter), set, length});
}

Vector Uniforms::defined_value(RegisterSet set, const Instruction& definition) const {
  std::array<uint32_t, 4> bits = definition.data;
  if (set == RegisterSet::Bool) bits.fill(bits[0] != 0 ? 1 : 0);
  for (size_t lane = 0; lane < 4 && kPs1.has(program_.profile); ++lane) {
    bits[lane] = Scalar::of(std::clamp(Scalar{bits[lane]}.as_float(), -1.0F, 1.0F)).bits;
  }
  return literal_vector(set_info(set).base, bits);
}

// The constructor has placed every register that is read.
Vector Uniforms::uniform_value(RegisterSet set, uint32_t number) const {
  const Run& run = *std::ranges::find_if(
      runs_, [&](const Run& one) { return number - one.first < one.count && uniforms_[one.uniform].set == set; });
  const Uniform& uniform = uniforms_[run.uniform];
  const auto [bank, letter, base, width] = set_info(set);
  return uniform.length == 0 ? vector_of(uniform.name, base, width)
                             : element_of(uniform.name, run.element + number - run.first, base, width);
}

Vector Uniforms::read(Bank bank, uint32_t number) {
  const RegisterSet set = set_of(bank);
  if (use_of(set).defined[number]) return defined_value(set, *use_of(set).definitions[number]);
  if (!kPs1.has(program_.profile)) return uniform_value(set, number);
  NameId& clamped = clamped_[number];
  if (!clamped) {
    clamped = syntax_.intern('c' + std::to_string(number));
    values_.define_on_entry(
        kVec4, clamped,
        syntax_.call({syntax_.callee(known_name("clamp")), values_.gather(uniform_value(set, number), Lanes::first(4)),
                      syntax_.number(-1), syntax_.number(1)}));
  }
  return vector_of(clamped);
}

NameId Uniforms::indexed_reader() { return indexed_reader_ = syntax_.intern_literal("constantAt"); }

void Uniforms::define_indexed_reader() {
  Syntax& s = syntax_;
  const NameId index = s.intern_literal("index");
  const auto compare = [&](Op op, uint32_t number) {
    return s.binary(op, {s.name(index), s.integer(static_cast<int32_t>(number))});
  };
  StmtList body{};
  const auto give = [&](std::array<ExprId, 2> test_and_value) {
    s.add(body, s.if_then(test_and_value[0], s.jump(StmtKind::Return, test_and_value[1])));
  };
  const ConstantUse& use = use_of(RegisterSet::Float4);
  for (uint32_t number = 0; number < kMaxConstants; ++number) {
    if (use.defined[number])
      give({compare(Op::Equal, number), values_.gather(read(Bank::Float, number), Lanes::first(4))});
  }
  for (const Run& run : runs_) {
    const Uniform& uniform = uniforms_[run.uniform];
    // Only an index that has left its array could reach a named constant of one register.
    if (uniform.set != RegisterSet::Float4 || uniform.length == 0) continue;
    give({s.binary(Op::And, {compare(Op::GreaterEqual, run.first), compare(Op::Less, run.first + run.count)}),
          s.index({s.name(uniform.name),
                   run.first == run.element ? s.name(index) : compare(Op::Subtract, run.first - run.element)})});
  }
  s.add(body, s.jump(StmtKind::Return, values_.gather({}, Lanes::first(4))));
  s.add(s.globals, s.function(kVec4, indexed_reader_, {{kInt, index}}, body));
}

NameId Uniforms::sampler(uint32_t number) {
  NameId& name = samplers_[number];
  if (name) return name;
  for (const RegisterRange& entry : program_.constants) {
    if (!options_.named_constants || entry.set != RegisterSet::Sampler || number - entry.first >= entry.count) continue;
    // Each sampler of an array may have its own type, so each is a uniform.
    const std::string element = entry.count > 1 ? '_' + std::to_string(number - entry.first) : "";
    return name = name_for({.name = entry.name + element});
  }
  return name = syntax_.intern(prefix_ + 's' + std::to_string(number));
}

TypeId Uniforms::sampler_type(uint32_t number) const {
  if (!kPs1.has(program_.profile)) return summary_.sampler_types[number];
  constexpr std::array kShapes = {SamplerShape::Flat, SamplerShape::Volume, SamplerShape::Cube};
  const std::string name = prefix_ + 's' + std::to_string(number);
  SamplerKeyword keyword = SamplerKeyword::Sampler2D;
  for (const auto& [sampler, given] : options_.sampler_types) {
    if (sampler == name) keyword = given;
  }
  return glvet::sampler_type(kShapes[static_cast<size_t>(keyword)], Base::Float);
}

Vector Uniforms::state(State which, uint32_t stage) {
  const auto& [text, base, width, is_array] = kStates[static_cast<size_t>(which)];
  uint32_t& length = state_lengths_[static_cast<size_t>(which)];
  length = std::max(length, stage + 1);
  const NameId name = syntax_.intern_literal(text);
  return is_array ? element_of(name, stage, base, width) : vector_of(name, base, width);
}

std::vector<RegisterRange> Uniforms::declare() {
  const auto add = [this](TypeId type, NameId name, uint32_t length) {
    const StmtId declaration = keyword_type(type).is_sampler()
                                   ? syntax_.global({known_name("uniform"), known_name("highp")}, type, name)
                                   : syntax_.global({known_name("uniform")}, type, name, length);
    syntax_.add(syntax_.globals, declaration);
  };
  for (const Uniform& uniform : uniforms_) {
    add(vector_type(set_info(uniform.set).base, set_info(uniform.set).width), uniform.name, uniform.length);
    values_.mention(uniform.name);
  }
  std::vector<RegisterRange> map;
  for (const Run& run : runs_) {
    const Uniform& uniform = uniforms_[run.uniform];
    map.push_back({std::string(syntax_.text(uniform.name)), uniform.set, run.first, run.count, run.element});
  }
  for (uint32_t number = 0; number < kSamplerCount; ++number) {
    if (!samplers_[number]) continue;
    add(sampler_type(number), samplers_[number], 0);
    map.push_back({std::string(syntax_.text(samplers_[number])), RegisterSet::Sampler, number, 1, 0});
  }
  for (size_t which = 0; which < kStates.size(); ++which) {
    const auto& [text, base, width, is_array] = kStates[which];
    if (state_lengths_[which] == 0) continue;
    add(vector_type(base, width), syntax_.intern_literal(text), is_array ? state_lengths_[which] : 0);
  }
  if (indexed_reader_) define_indexed_reader();
  return map;
}

}  // namespace glvet::d3d9

#include "d3d9/syntax.h"

#include <utility>

namespace glvet::d3d9 {
namespace {

// A shorter swizzle is the start of one of these.
constexpr auto kSwizzleTexts = [] {
  std::array<std::array<char, 4>, 256> texts{};
  for (size_t code = 0; code < texts.size(); ++code) {
    for (size_t at = 0; at < 4; ++at) texts[code][at] = "xyzw"[code >> (2 * at) & 3];
  }
  return texts;
}();

}  // namespace

Syntax::Syntax(Tree& tree, const SourceMap& sources, Diagnostics& diagnostics, Spellings& spellings)
    : tree_(tree), build_(tree, sources, diagnostics), spellings_(spellings) {
  spellings_.others.clear();
}

NameId Syntax::intern(std::string text) { return tree_.names.intern(spellings_.others.emplace_back(std::move(text))); }

NameId Syntax::fresh_name() {
  if (value_count_ == spellings_.values.size()) spellings_.values.push_back('t' + std::to_string(value_count_ + 1));
  return tree_.names.intern(spellings_.values[value_count_++]);
}

// A vector is one node, as it would be once the checker had folded its constructor.
ExprId Syntax::constant(Base base, std::span<const Scalar> components) {
  return tree_.add(Expr{.kind = ExprKind::Constant,
                        .is_constant = true,
                        .passes_as_constant = true,
                        .type = vector_type(base, static_cast<uint32_t>(components.size())),
                        .where = where_,
                        .value = tree_.add_value(components)});
}

ExprId Syntax::swizzle(ExprId vector, Lanes lanes) {
  uint32_t code = 0;
  for (uint32_t at = 0; at < lanes.count; ++at) code |= uint32_t{lanes.lanes[at]} << (2 * at);
  NameId& letters = swizzle_names_[lanes.count - 1][code];
  if (!letters) letters = tree_.names.intern({kSwizzleTexts[code].data(), lanes.count});
  return build_.member(vector, token(letters.index));
}

ExprId Syntax::call(std::span<const ExprId> parts) {
  ExprList list{};
  for (const ExprId part : parts) tree_.append(list, part);
  return build_.apply(list);
}

StmtId Syntax::declaration(ExprList qualifiers, TypeId type, NameId name, ExprList brackets, ExprId initializer) {
  const StmtList head = build_.declaration(qualifiers, build_.type_name(token(type.index)));
  return build_.add_declarator(head, build_.declarator(token(name.index), brackets, initializer)).first;
}

StmtId Syntax::variable(TypeId type, NameId name, ExprId initializer) {
  return declaration({}, type, name, {}, initializer);
}

StmtId Syntax::global(std::initializer_list<NameId> qualifiers, TypeId type, NameId name, uint32_t length) {
  ExprList keywords{};
  for (const NameId keyword : qualifiers) tree_.append(keywords, build_.qualifier(token(keyword.index), {}).first);
  ExprList brackets{};
  if (length != 0) tree_.append(brackets, build_.brackets(token(), integer(static_cast<int32_t>(length))));
  return declaration(keywords, type, name, brackets, {});
}

StmtId Syntax::located_output(TypeId type, NameId name, int32_t location) {
  const ExprId place = build_.layout(token(known_name("location").index), integer(location));
  ExprList keywords = build_.qualifier(token(known_name("layout").index), {place, place});
  keywords = build_.join(keywords, build_.qualifier(token(known_name("out").index), {}));
  return declaration(keywords, type, name, {}, {});
}

StmtId Syntax::highp_default(TypeId type) {
  return build_.precision(token(known_name("highp").index), build_.type_name(token(type.index)));
}

StmtId Syntax::counting_loop(NameId counter, ExprId test, StmtId body) {
  const StmtId start = variable(kInt, counter, integer(0));
  const ExprId step = build_.prefix({TokenKind::PlusPlus, where_, 0}, name(counter));
  return build_.loop(StmtKind::For, token(), start, {test, {}}, step, body);
}

StmtId Syntax::function(TypeId result, NameId name, std::initializer_list<Parameter> parameters, StmtList body) {
  const StmtId declared = build_.declaration({}, build_.type_name(token(result.index))).first;
  StmtList header = build_.function(declared, token(name.index));
  for (const Parameter& parameter : parameters) {
    header = build_.add_parameter(header, variable(parameter.type, parameter.name));
  }
  return build_.define(header.first, block(body));
}

StmtList Syntax::join(StmtList front, StmtList back) {
  if (!front.first || !back.first) return front.first ? front : back;
  tree_[front.last].next = back.first;
  return {front.first, back.last};
}

void Syntax::insert_after(StmtId place, StmtId statement) {
  tree_[statement].next = std::exchange(tree_[place].next, statement);
}

}  // namespace glvet::d3d9

// Splits each varying that is a block, a struct, an array of those, or gl_TexCoord into its leaves, named by their
// paths.
//   before:  out Light { vec3 color; } light;  light.color = c;
//   after:   out vec3 `Light.color`;           `Light.color` = c;
// One that is used whole, or with an index that is not constant, stays as a plain global, and `main` copies its leaves.
#include <algorithm>
#include <vector>

#include "around_main.h"
#include "builder.h"
#include "desktop/checker.h"
#include "walk.h"

namespace glvet::desktop {
namespace {

// For all of them together. A device has room for about 128.
constexpr uint32_t kMaxSplitComponents = 4096;

struct Leaf {
  VariableId variable;
  uint32_t start;  // how many of the whole's components come before it
  ExprId path;     // from the whole to this leaf
};

struct Split {
  std::vector<Leaf> leaves;
  std::vector<std::pair<ExprId, VariableId>> accesses;
  uint32_t mentions = 0;
};

class VaryingSplitter {
 public:
  explicit VaryingSplitter(Context& context) : context_(context) {}

  void run() {
    if (!find_leaves() || splits_.empty()) return;
    for (const FunctionId function : shader_.functions) {
      for_each_expr(tree_, tree_[function].body, [&](ExprId id) { note_access(id); });
    }
    std::vector<VariableId> globals;
    for (const VariableId id : shader_.globals) {
      const auto split = splits_.find(id.index);
      if (split == splits_.end()) {
        globals.push_back(id);
      } else {
        replace(id, split->second, globals);
      }
    }
    shader_.globals.swap(globals);
    (storage_ == Storage::Input ? run_before_main : run_after_main)(shader_, copies_);
  }

 private:
  bool has_struct(TypeId type) const { return tree_[tree_.types.without_array(type)].is_struct(); }
  bool is_leaf(VariableId whole, TypeId type) const {
    return whole == coordinates_ ? !tree_[type].is_array() : !has_struct(type);
  }

  bool find_leaves() {
    uint64_t components = 0;
    for (const VariableId id : shader_.globals) {
      const Variable& whole = tree_[id];
      if (whole.storage != storage_ || is_leaf(id, whole.type)) continue;
      components += tree_[whole.type].components;
      if (components > kMaxSplitComponents) {
        context_.report(Diag::TooManyMembers, whole.where, {kMaxSplitComponents});
        return false;
      }
      const auto block = context_.desktop.block_names.find(id.index);
      const NameId name = block != context_.desktop.block_names.end() ? block->second : whole.name;
      add_leaves(id, whole, std::string(tree_[name]), build_.variable(id), 0);
    }
    return true;
  }

  // `model` has the qualifiers that hold at `path`.
  void add_leaves(VariableId whole, Variable model, const std::string& name, ExprId path, uint32_t start) {
    const TypeId type = tree_[path].type;
    if (is_leaf(whole, type)) {
      model.name = make_name(context_, name);
      model.type = type;
      model.precision = Precision::High;
      model.is_used = model.is_written = false;
      splits_[whole.index].leaves.push_back({tree_.add(model), start, path});
      return;
    }
    for (uint32_t at = 0; at < tree_[type].length; ++at) {
      const ExprId element = build_.index(build_.clone(path), build_.constant(static_cast<int32_t>(at)));
      add_leaves(whole, model, name + "[" + std::to_string(at) + "]", element,
                 start + at * tree_.type_of(element).components);
    }
    const Struct& structure = tree_.types.struct_of(type);
    for (uint32_t at = 0; at < structure.field_count; ++at) {
      const FieldId field = structure.field(at);
      add_leaves(whole, context_.desktop.members.contains(field.index) ? as_varying(context_, field, storage_) : model,
                 name + "." + std::string(tree_[tree_[field].name]), build_.field(build_.clone(path), at),
                 start + tree_[field].start);
    }
  }

  void note_access(ExprId id) {
    const Expr& access = tree_[id];
    if (access.kind == ExprKind::Variable && splits_.contains(access.payload)) ++splits_[access.payload].mentions;
    if (access.kind != ExprKind::Index && access.kind != ExprKind::Field) return;
    if (!tree_.type_of(access.first).is_aggregate()) return;
    uint32_t start = 0;
    const Expr* step = &access;
    for (; step->kind == ExprKind::Index || step->kind == ExprKind::Field; step = &tree_[step->first]) {
      const Expr& base = tree_[step->first];
      if (step->kind == ExprKind::Index && tree_[base.next].kind != ExprKind::Constant) return;
      start += step->kind == ExprKind::Index ? tree_.scalar_of(base.next).bits * tree_[step->type].components
                                             : tree_.types.field_of(base.type, step->payload).start;
    }
    if (step->kind != ExprKind::Variable || !splits_.contains(step->payload)) return;
    if (!is_leaf(step->variable(), access.type) || is_leaf(step->variable(), tree_[access.first].type)) return;
    Split& split = splits_[step->payload];
    split.accesses.emplace_back(id, std::ranges::lower_bound(split.leaves, start, {}, &Leaf::start)->variable);
  }

  void use(VariableId leaf, const Variable& whole) {
    tree_[leaf].is_used = true;
    tree_[leaf].is_written = whole.is_written;
  }

  void replace(VariableId id, const Split& split, std::vector<VariableId>& globals) {
    Variable& whole = tree_[id];
    if (split.accesses.size() == split.mentions) {
      for (const auto& [access, leaf] : split.accesses) {
        const Location where = tree_[access].where;
        build_.replace(access, build_.variable(leaf));
        tree_[access].where = where;
        use(leaf, whole);
      }
    } else {
      for (const Leaf& leaf : split.leaves) {
        const ExprId outside = build_.variable(leaf.variable);
        tree_.append(copies_, build_.statement(storage_ == Storage::Input ? build_.assign(leaf.path, outside)
                                                                          : build_.assign(outside, leaf.path)));
        use(leaf.variable, whole);
      }
      make_private(whole);
      globals.push_back(id);
    }
    for (const Leaf& leaf : split.leaves) {
      if (id != coordinates_ || tree_[leaf.variable].is_used) globals.push_back(leaf.variable);
    }
  }

  Context& context_;
  Shader& shader_ = context_.shader;
  Tree& tree_ = context_.tree;
  Builder build_{tree_};
  const Storage storage_ = shader_.stage == Stage::Vertex ? Storage::Output : Storage::Input;
  const VariableId coordinates_ = mentioned_state(context_, known_name("gl_TexCoord"));
  std::map<uint32_t, Split> splits_;
  StmtList copies_{};
};

}  // namespace

void split_varyings(Context& context) { VaryingSplitter(context).run(); }

}  // namespace glvet::desktop

// Browsers' bounds on the memory that a shader may ask of the driver, and on parameters.
#include <vector>

#include "link/std140.h"
#include "rules/rules.h"

namespace glvet {
namespace {

constexpr uint64_t kScalarBytes = 4;
// A size must stay below each of these.
constexpr uint64_t kUniformBytes = uint64_t{1} << 31;
constexpr uint64_t kPrivateBytes = uint64_t{64} << 10;
constexpr uint64_t kAllPrivateBytes = uint64_t{16} << 20;
constexpr uint32_t kMaxParameters = 255;

// Uniforms are measured as std140, whether or not they are in a block.
class UniformSizes {
 public:
  explicit UniformSizes(const Types& types) : types_(types), structs_(types.struct_count()) {
    for (StructId id{1}; id.index < types.struct_count(); ++id.index) {
      Std140Struct members;
      for (uint32_t at = 0; at < types[id].field_count; ++at) {
        const Field& field = types[types[id].field(at)];
        members.add(layout_of(field.type, field.row_major));
      }
      structs_[id.index] = members.layout();
    }
  }

  Std140 layout_of(TypeId type, bool row_major = false) const {
    const Type& element = types_[types_.without_array(type)];
    if (element.is_struct()) return std140_array(structs_[element.structure.index], types_[type].length);
    return std140_array(std140_basic(element.is_basic() ? element : types_[kFloat], row_major), types_[type].length);
  }

 private:
  const Types& types_;
  std::vector<Std140> structs_;
};

void check_functions(Context& context) {
  const Tree& tree = context.tree;
  for (FunctionId id{1}; id.index < tree.functions.size(); ++id.index) {
    const Function& function = tree[id];
    if (!function.body) continue;
    check_private_size(context, function.result, function.where);
    if (tree.parameters(id).count() > kMaxParameters)
      context.report(Diag::TooManyParameters, function.where, {kMaxParameters});
  }
}

}  // namespace

bool check_private_size(Context& context, TypeId type, Location where) {
  if (context.tree[type].components * kScalarBytes < kPrivateBytes) return true;
  context.report(Diag::VariableTooLarge, where, {type, "64 KiB"});
  return false;
}

void check_variable_sizes(Context& context) {
  if (!context.is_webgl()) return;
  const Tree& tree = context.tree;
  const UniformSizes uniform_sizes(tree.types);
  uint64_t total = 0;
  for (VariableId id{1}; id.index < tree.variables.size(); ++id.index) {
    const Variable& variable = tree[id];
    if (variable.takes_no_room || variable.is_builtin()) continue;
    if (variable.storage == Storage::Uniform) {
      if (uniform_sizes.layout_of(variable.type).size >= kUniformBytes)
        context.report(Diag::VariableTooLarge, variable.where, {variable.type, "2 GiB"});
    } else if (check_private_size(context, variable.type, variable.where) && total < kAllPrivateBytes) {
      total += tree[variable.type].components * kScalarBytes;
      if (total >= kAllPrivateBytes) context.report(Diag::VariablesTooLarge, variable.where);
    }
  }
  check_functions(context);
}

}  // namespace glvet

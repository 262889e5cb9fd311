// Structs nest at most four deep, a block counting as one, which also bounds every walk over a type.
#include "rules/rules.h"

namespace glvet {
namespace {

constexpr uint32_t kMaxNesting = 4;
constexpr uint32_t kMaxFields = 16383;

}  // namespace

bool check_struct_shape(Context& context, const Struct& structure) {
  if (structure.nesting > kMaxNesting) {
    context.report(Diag::StructNesting, structure.where, {kMaxNesting});
    return false;
  }
  if (structure.field_count > kMaxFields) {
    context.report(Diag::TooManyFields, structure.where, {kMaxFields});
    return false;
  }
  return true;
}

}  // namespace glvet

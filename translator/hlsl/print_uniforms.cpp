// A uniform is no variable in the code: each mention reads the registers that hold the part that it names.
#include "hlsl/printer.h"
#include "hlsl/spelling.h"

namespace glvet::hlsl {

// The steps into a matrix or a vector are taken after it is read.
bool Printer::is_uniform_place(ExprId id) const {
  const Expr* expr = &tree_[id];
  while (expr->kind == ExprKind::Field || (expr->kind == ExprKind::Index && tree_.type_of(expr->first).is_array())) {
    expr = &tree_[expr->first];
  }
  return expr->kind == ExprKind::Variable && tree_[expr->variable()].storage == Storage::Uniform;
}

// Takes each dynamic index as zero.
Address Printer::locate(ExprId place) {
  const Expr& expr = tree_[place];
  if (expr.kind == ExprKind::Variable) return resources_.address_of(expr.variable());
  const Expr& base = tree_[expr.first];
  Address address = locate(expr.first);
  if (expr.kind == ExprKind::Field) return resources_.address_of_field(address, base.type, expr.payload);
  if (tree_[base.next].kind != ExprKind::Constant) return address;

  const uint32_t index = tree_.scalar_of(base.next).bits;
  if (tree_.types.struct_of(expr.type).is_block) return {.slot = address.slot + index};
  const Stride stride = resources_.stride_of(base.type, address.row_major);
  address.offset += index * stride.bytes;
  address.texture += index * stride.textures;
  return address;
}

void Printer::uniform(ExprId place) { load(tree_[place].type, locate(place), {place, "", ""}); }

// The number of a register, or of a texture.
void Printer::position(uint32_t start, const Steps& steps, bool of_textures) {
  for (ExprId id = steps.place; tree_[id].first; id = tree_[id].first) {
    const Expr& base = tree_[tree_[id].first];
    if (tree_[id].kind != ExprKind::Index || tree_[base.next].kind == ExprKind::Constant) continue;
    const Stride stride = resources_.stride_of(base.type, locate(id).row_major);
    const uint32_t factor = of_textures ? stride.textures : stride.bytes / kRegisterBytes;
    tree_[base.next].type == kInt ? expression(base.next, Level::Product) : cast(kInt, base.next, Level::Product);
    if (factor != 1) out() << " * " << factor;
    out() << " + ";
  }
  out() << (of_textures ? steps.textures : steps.registers) << start;
}

void Printer::load(TypeId id, Address address, const Steps& steps) {
  const Type& whole = tree_[id];
  if (whole.is_sampler()) return position(address.texture, steps, true);
  if (whole.columns == 1) {
    out() << bit_cast_to(whole.base) << "_c" << address.slot << '[';
    position(address.offset / kRegisterBytes, steps, false);
    out() << ']';
    if (whole.rows < 4) out() << '.' << components(address.offset % kRegisterBytes / 4, whole.rows);
    out() << (whole.base == Base::Bool ? " != 0u)" : ")");
    return;
  }
  const uint32_t number = load_helper(id, address);
  out() << "_hload" << number << '(';
  position(address.offset / kRegisterBytes, steps, false);
  if (whole.has_sampler) {
    out() << ", ";
    position(address.texture, steps, true);
  }
  out() << (whole.is_array() ? ").v" : ")");
}

// Reads a matrix, a struct or an array from the register `r` and the texture `t` on.
uint32_t Printer::load_helper(TypeId id, Address address) {
  const uint64_t key = uint64_t{id.index} << 16 | address.slot << 1 | (address.row_major ? 1 : 0);
  const Helper found = helper(HelperKind::Load, key);
  if (!found.is_new) return found.number;

  const Address start{.slot = address.slot, .row_major = address.row_major};
  const Type& whole = tree_[id];
  const auto prepare = [&](TypeId part) {
    if (tree_[part].is_matrix() || tree_[part].is_aggregate()) load_helper(part, start);
  };
  prepare(whole.element);
  for (uint32_t at = 0; at < tree_[whole.structure].field_count; ++at) prepare(tree_.types.field_of(id, at).type);

  TextBuffer* const outer = std::exchange(out_, &memory_.helpers);
  result_type(id);
  out() << " _hload" << found.number << (whole.has_sampler ? "(int r, int t) {\n  " : "(int r) {\n  ");
  whole.is_matrix() ? load_matrix(id, start) : load_aggregate(id, start);
  out() << ";\n}\n";
  out_ = outer;
  return found.number;
}

void Printer::load_matrix(TypeId id, Address start) {
  const Type& matrix = tree_[id];
  const uint32_t count = start.row_major ? matrix.rows : matrix.columns;
  const uint32_t size = start.row_major ? matrix.columns : matrix.rows;
  out() << (start.row_major ? "return transpose(" : "return ") << basic_type_name(matrix_type(count, size));
  for (uint32_t at = 0; at < count; ++at, start.offset += kRegisterBytes) {
    out() << (at == 0 ? "(" : ", ");
    load(vector_type(Base::Float, size), start, {{}, "r + ", ""});
  }
  out() << (start.row_major ? "))" : ")");
}

void Printer::load_aggregate(TypeId id, Address start) {
  const Type& whole = tree_[id];
  const Steps steps{{}, "r + ", "t + "};
  result_type(id);
  out() << " w;\n  ";
  if (whole.is_array()) {
    const Stride stride = resources_.stride_of(id, start.row_major);
    out() << "for (int i = 0; i < " << whole.length << "; i += 1) {\n    w.v[i] = ";
    load(whole.element, start, steps);
    out() << ";\n    r += " << stride.bytes / kRegisterBytes;
    if (whole.has_sampler) out() << ";\n    t += " << stride.textures;
    out() << ";\n  }\n  ";
  }
  for (uint32_t at = 0; at < tree_[whole.structure].field_count; ++at) {
    out() << "w." << namer_.field(whole.structure, at) << " = ";
    load(tree_.types.field_of(id, at).type, resources_.address_of_field(start, id, at), steps);
    out() << ";\n  ";
  }
  out() << "return w";
}

}  // namespace glvet::hlsl

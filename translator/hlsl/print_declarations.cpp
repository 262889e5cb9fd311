#include "hlsl/entry_point.h"
#include "hlsl/printer.h"
#include "hlsl/spelling.h"
#include "walk.h"

namespace glvet::hlsl {

// The functions come first, since only what they mention is declared.
void Printer::print() {
  for (TextBuffer* buffer : {&memory_.declarations, &memory_.helpers, &memory_.functions}) buffer->clear();
  memory_.used_types.assign(tree_.types.type_count(), false);
  memory_.result_types.assign(tree_.types.type_count(), false);
  for (const FunctionId id : shader_.functions) {
    function(id);
    if (!memory_.facts[id.index].needs_twin) continue;
    zero_gradients_ = true;
    function(id);
    zero_gradients_ = false;
  }

  if (is_mentioned(BuiltinVariable::VertexID)) resources_.add_constant(kFirstVertex, kInt);
  if (is_mentioned(BuiltinVariable::ClipDistance) && shader_.stage == Stage::Vertex) {
    resources_.add_constant(kClipDistanceMask, kUint);
  }

  out_ = &memory_.helpers;
  define_any_lookups();
  declare_globals();
  out_ = &memory_.declarations;
  declare_types();
  declare_resources();
}

void Printer::type(TypeId id) {
  const Type& whole = tree_[id];
  if (is_keyword_type(id)) {
    out() << (whole.is_sampler() ? "int" : basic_type_name(id));
    return;
  }
  memory_.used_types[id.index] = true;
  if (whole.is_struct() && tree_[whole.structure].name) {
    out() << namer_.structure(whole.structure);
  } else {
    out() << "_y" << id.index;
  }
}

// Compilers refuse an array as a result, or crash on it, so it travels as the field `v` of a struct.
void Printer::result_type(TypeId id) {
  type(id);
  if (!tree_[id].is_array()) return;
  memory_.result_types[id.index] = true;
  out() << 'r';
}

// A vertex shader's varyings all count, as a link may want any of them.
void Printer::declare_globals() {
  for (size_t index = shader_.globals.size(); index-- > 0;) {
    const VariableId id = shader_.globals[index];
    if (tree_[id].storage == Storage::Output) namer_.variable(id);
    if (!tree_[id].initializer || !namer_.is_named(id)) continue;
    for_each_expr(tree_, tree_[id].initializer, [&](ExprId part) {
      if (tree_[part].kind == ExprKind::Variable) namer_.variable(tree_[part].variable());
    });
  }
  for (const VariableId id : shader_.builtins) declare_global(id);
  for (const VariableId id : shader_.globals) {
    if (!tree_[id].is_builtin()) declare_global(id);
  }
}

void Printer::declare_global(VariableId id) {
  if (!namer_.is_named(id)) return;
  const Variable& global = tree_[id];
  out() << (global.storage == Storage::Const ? "static const " : "static ");
  type(global.type);
  out() << ' ' << namer_.variable(id);
  if (global.initializer) {
    out() << " = ";
    expression(global.initializer);
  }
  out() << ";\n";
}

// A type comes after those that it holds.
void Printer::declare_types() {
  std::vector<bool>& used = memory_.used_types;
  for (uint32_t index = tree_.types.type_count(); index-- > kKeywordTypeCount;) {
    if (!used[index]) continue;
    const Type& whole = tree_[TypeId{index}];
    used[whole.element.index] = true;
    for (uint32_t position = 0; position < tree_[whole.structure].field_count; ++position) {
      used[tree_.types.field_of(TypeId{index}, position).type.index] = true;
    }
  }
  for (TypeId id{kKeywordTypeCount}; id.index < tree_.types.type_count(); ++id.index) {
    if (!used[id.index]) continue;
    const Type& whole = tree_[id];
    if (whole.is_array()) {
      out() << "typedef ";
      type(whole.element);
      out() << " _y" << id.index << '[' << whole.length << "];\n";
      if (memory_.result_types[id.index]) out() << "struct _y" << id.index << "r { _y" << id.index << " v; };\n";
      continue;
    }
    out() << "struct ";
    type(id);
    out() << " {";
    for (uint32_t position = 0; position < tree_[whole.structure].field_count; ++position) {
      out().new_line(1);
      type(tree_.types.field_of(id, position).type);
      out() << ' ' << namer_.field(whole.structure, position) << ';';
    }
    out() << "\n};\n";
  }
}

void Printer::declare_resources() {
  // The stages' buffers differ in name, for hosts that put both into one program.
  const char stage = shader_.stage == Stage::Vertex ? 'v' : 'f';
  for (const BufferBinding& buffer : bindings_.buffers) {
    out() << "cbuffer _k" << stage << buffer.slot << " : register(b" << buffer.slot << ") { uint4 _c" << buffer.slot
          << '[' << buffer.size / kRegisterBytes << "]; };\n";
  }
  for (const TextureBinding& texture : bindings_.textures) {
    print_texture_type(out(), texture.type);
    out() << " _t" << texture.slot << " : register(t" << texture.slot << ");\n";
    if (texture.sampler_slot < 0) continue;
    out() << sampler_type_name(texture.type) << " _p" << texture.slot << " : register(s" << texture.sampler_slot
          << ");\n";
  }
}

}  // namespace glvet::hlsl

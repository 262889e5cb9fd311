// Where desktop GLSL differs from GLSL ES, as Mesa's compatibility profile judges it. The one checker calls these for a
// desktop shader alone.
#pragma once

#include "check/declarations.h"
#include "check/expressions.h"
#include "syntax/parser.h"

namespace glvet::desktop {

// conversions.cpp
// Whether an integer type becomes this float type by itself.
bool converts(const Context& context, TypeId from, TypeId to);
// Puts a constructor around the checked expression that `link` refers to, if it converts to `wanted`.
bool convert(Context& context, ExprId& link, TypeId wanted);
// For an operator, an assignment or a `?:` whose operands don't fit as they are. True if they now do.
bool convert_operands(Context& context, Expr& expr);
// Converts what it can of the arguments of a struct's or an array's constructor.
void convert_parts(Context& context, Expr& constructor, TypeId type);

// overloads.cpp
TypeId check_call(Context& context, ExprId id, NameId name);
// Makes a new overload known, and gives the one before it.
FunctionId declare_overload(Context& context, const Function& function, FunctionId id);
// False if the name is unknown to every desktop language.
bool explain_absence(Context& context, NameId name, Location where, Wanted wanted);

// fixed_function.cpp
// Defines the structs that the source needs, before any struct of its own is open.
void define_state_structs(Context& context);
VariableId state_variable(Context& context, const BuiltinVariableInfo& row);
// The built-in of this name, made on first use; none if this stage and language lack it.
VariableId builtin_named(Context& context, NameId name);
// None unless the source has mentioned it.
VariableId mentioned_state(const Context& context, NameId name);
TypeId expand_ftransform(Context& context, Expr& call);

// layouts.cpp
void read_layout(Context& context, const Expr& item, Layout& layout);

// variables.cpp
// Judges a declarator's qualifiers and type. False if it only redeclares something, and so adds no variable.
bool check_variable(Context& context, const Qualifiers& qualifiers, Variable& variable, StmtId declarator,
                    StmtList& out);
void check_varying_type(Context& context, const Variable& variable);
void redeclare_invariant(Context& context, const Qualifiers& qualifiers, const Stmt& declaration);

// redeclarations.cpp
void check_redeclaration(Context& context, const Variable& declared, const Layout& layout);
void redeclare_per_vertex(Context& context, const Stmt& block, const Struct& members);
void check_per_vertex_uses(Context& context);

// unsized_arrays.cpp
// Notes a constant index, and gives the bound that it must lie under.
uint32_t extend_array(Context& context, const Expr& array, uint32_t index);
// Gives the declared size to an earlier array that had none. False if `earlier` is no such array.
bool resize_array(Context& context, VariableId earlier, const Variable& declared);
void refuse_sequence_in_size(Context& context, ExprId size);
void size_arrays_by_use(Context& context);

// blocks.cpp
void check_block(Context& context, const Stmt& block);
// A member of an `in` or `out` block, as a variable of its own.
Variable as_varying(const Context& context, FieldId member, Storage storage);

// rules.cpp
void check_rules(Context& context);

// varyings.cpp
void split_varyings(Context& context);

// finish.cpp
void start(Context& context);
// Runs the rules, then leaves a tree with only variables that GLSL ES could have: see the top of that file.
void finish(Context& context, const Parsed& parsed);
void note_flaw(Context& context, Flaw flaw, Location where);
NameId make_name(Context& context, std::string spelling);

}  // namespace glvet::desktop

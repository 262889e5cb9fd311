// The verifier's proofs on a fully lowered tree: each holds for the real lowering, and fails once the tree is damaged.
#include <functional>

#include "builder.h"
#include "catch.h"
#include "typing.h"
#include "verified_translation.h"
#include "walk.h"

namespace glvet {
namespace {

using Harm = std::function<void(Shader&)>;

// What the verifier says after the last step, once `harm` has had the tree.
std::string lowered_faults(const std::string& text, const Harm& harm) {
  Environment environment;
  environment.spec = Spec::WebGL2;
  const std::string source = "#version 300 es\nuniform int n;\n" + text;
  Validator validator;
  const auto shader = validator.validate(source, Stage::Vertex, environment);
  INFO(source << info_log(validator.diagnostics().take()));
  REQUIRE(shader);
  PassVerifier verifier;
  std::function<void(std::string_view)> after = [&](std::string_view pass) {
    if (pass == "lower-uniforms") harm(**shader);
    verifier.observer().after(pass, **shader);
  };
  TranslateOptions options = to_essl();
  options.target = Target::Lowered;
  options.observer = {
      [](std::string_view pass, const Shader&, void* call) { (*static_cast<decltype(after)*>(call))(pass); }, &after};
  ShaderInterface interface = collect_interface(*shader, validator.sources());
  REQUIRE(Translator().translate(*shader, options, interface, validator.diagnostics()));
  return verifier.take_faults();
}

// Makes each integer constant `from` the constant `to`.
Harm renumber(int32_t from, int32_t to) {
  return [=](Shader& shader) {
    Tree& tree = shader.tree;
    for (const FunctionId function : shader.functions) {
      for_each_expr(tree, tree[function].body, [&](ExprId id) {
        if (tree[id].kind != ExprKind::Constant || tree[id].type != kInt || tree.scalar_of(id).as_int() != from) return;
        tree[id].value = tree.add_value(Scalar::of(to));
      });
    }
  };
}

// Takes away the first initialiser or assignment that sets the named variable.
Harm unset(std::string_view name) {
  return [=](Shader& shader) {
    Tree& tree = shader.tree;
    bool is_done = false;
    for (const FunctionId function : shader.functions) {
      for_each_stmt(tree, tree[function].body, [&](StmtId id) {
        Stmt& stmt = tree[id];
        const bool declares = stmt.kind == StmtKind::Declare && stmt.expr;
        const bool assigns = stmt.kind == StmtKind::Expression && tree[stmt.expr].kind == ExprKind::Assign;
        const VariableId variable = declares  ? stmt.variable()
                                    : assigns ? tree.root_variable(tree[stmt.expr].first)
                                              : VariableId{};
        if (tree[tree[variable].name] != name || std::exchange(is_done, true)) return;
        stmt.expr = {};
        if (assigns) stmt.kind = StmtKind::Block;
        tree[function].features.add(Feature::UnsetLocal);
      });
    }
  };
}

// Makes the helper that measures textures take the first one for every number.
void measure_one_texture(Shader& shader) {
  Tree& tree = shader.tree;
  uint32_t first = 0;
  for (const FunctionId function : shader.functions) {
    for_each_expr(tree, tree[function].body, [&](ExprId id) {
      if (!calls_builtin(tree[id], BuiltinFunction::TextureSize)) return;
      uint32_t& texture = tree[tree[id].first].payload;
      texture = first = first != 0 ? first : texture;
    });
  }
}

TEST_CASE("The clamps, guards and zeroes are proved on the lowered tree") {
  struct Case {
    const char* source;
    Harm harm;
    const char* fault;
  };
  const std::vector<Case> cases{
      // A buffer's register, directly and through a helper's parameter.
      {"uniform vec4 list[7]; void main() { gl_Position = list[n]; }", renumber(6, 8), "an index is not clamped"},
      {"struct S { vec4 a[2]; mat4 m[3]; }; uniform S s[7]; void main() { gl_Position *= s[n].m[uint(n)]; }",
       renumber(6, 7), "an index is not clamped"},
      // An index that waits in a temporary, and one that two branches set.
      {"int i; float f() { return float(++i); } void main() { float a[7]; a[i] = f(); }", renumber(6, 7),
       "an index is not clamped: a"},
      {"int f() { return n; } void main() { float a[8]; a[n > 0 ? f() & 7 : 0] = 1.0; }", renumber(7, 8),
       "an index is not clamped: a"},
      // The lowering takes this loop's header apart.
      {"bool f() { return n > 0; } void main() { float a[7]; for (int i = 0; i < 7 && f(); ++i) a[i] = 1.0; }",
       renumber(6, 7), "an index is not clamped: a"},
      {"void main() { gl_PointSize = float(1 << n); }", renumber(31, 63), "a shift count is not guarded"},
      {"void main() { gl_PointSize = float(9 % n); }", renumber(-1, -2), "a divisor is not guarded"},
      {"uniform sampler2D a, b; void main() { gl_Position = texelFetch(a, ivec2(n), 0) + texelFetch(b, ivec2(n), 0); }",
       measure_one_texture, "a helper's lookup is not the one that was guarded"},
      {"void main() { float x; if (n > 0) x = 1.0; gl_PointSize = x; }", unset("x"),
       "a local is read before it is set: x"},
      {"void main() { float a[9]; gl_PointSize = a[n]; }", renumber(9, 8), "a local is read before it is set: a"},
      {"struct S { float a[2]; }; S s[9]; float f() { return s[n].a[1]; } void main() { gl_PointSize = f(); }",
       renumber(9, 8), "a global is read before it is set: s"},
      {"void f(out float p) { if (n > 0) return; p = 1.0; } void main() { f(gl_PointSize); }", unset("p"),
       "an out parameter is not set: p"},
      {"out vec2 v; void main() { v.x = 1.0; }", unset("v"), "a global is read before it is set: v"},
  };
  for (const Case& one : cases) {
    CAPTURE(one.source);
    CHECK(lowered_faults(one.source, [](Shader&) {}) == "");
    CHECK_THAT(lowered_faults(one.source, one.harm), Catch::Contains(one.fault));
  }
}

}  // namespace
}  // namespace glvet

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <set>
#include <sstream>

#include "builder.h"
#include "catch.h"
#include "passes/harden.h"
#include "verified_translation.h"
#include "walk.h"

namespace glvet {
namespace {

const std::string kEs300 = "#version 300 es\n";

Environment granting_all(std::string_view source) {
  Environment environment;
  environment.spec = source.starts_with(kEs300) ? Spec::WebGL2 : Spec::WebGL1;
  for (const ExtensionInfo& extension : kExtensions) environment.extensions.add(extension.id);
  return environment;
}

// A tree straight from the validator.
class Checked {
 public:
  explicit Checked(std::string source, Stage stage = Stage::Vertex) : source_(std::move(source)) {
    const auto valid = validator_.validate(source_, stage, environment_);
    INFO(source_ << info_log(validator_.diagnostics().take()));
    REQUIRE(valid);
    shader_ = &**valid;
  }

  Shader& operator*() const { return *shader_; }

 private:
  std::string source_;
  Environment environment_ = granting_all(source_);
  Validator validator_;
  Shader* shader_;
};

std::string translated(const std::string& source, Stage stage, const TranslateOptions& options) {
  const auto result = VerifiedTranslator().translate(source, stage, granting_all(source), options);
  INFO(result.code.substr(0, 4000));
  CHECK(result.faults == "");
  return result.code;
}

// What the verifier misses of a pass's promise when all the other default passes have run.
std::string faults_without(Switch which, const std::string& source, Stage stage) {
  const Checked shader(source, stage);
  TranslateOptions options = to_essl();
  options.switches.remove(which);
  harden(*shader, options);
  return verify_safety(*shader, {which});
}

// A file in cases/ is named SWITCH.LABEL.STAGE. Below the shader it has what the verifier finds when a safety pass is
// off, and the whole output when the switch is on. GLVET_UPDATE=1 rewrites those parts.
void check_case(const std::filesystem::path& path, Switch which) {
  const std::string text = (std::ostringstream() << std::ifstream(path).rdbuf()).str();
  const std::string source = text.substr(0, text.find("\n//! "));
  const Stage stage = path.extension() == ".vert" ? Stage::Vertex : Stage::Fragment;
  std::string actual = source;
  if (default_switches().has(which)) {
    const std::string faults = faults_without(which, source, stage);
    CHECK(faults != "");
    actual += "\n//! faults without the pass\n" + faults;
  }
  TranslateOptions options = to_essl();
  // The guard leaves no offset to rewrite.
  if (which == Switch::RewriteTexelFetchOffset) options.switches.remove(Switch::GuardTexelFetch);
  options.switches.add(which);
  const std::string code = translated(source, stage, options);
  actual += "\n//! output\n" + code;
  if (std::getenv("GLVET_UPDATE") != nullptr) std::ofstream(path) << actual;
  CHECK(actual == text);

  options.switches.remove(which);
  CHECK(translated(source, stage, options) != code);
  translated(source, stage, with_every_pass());
  translated(source, stage, optimizing(with_every_pass()));
  translated(source, stage, shortening(optimizing(with_every_pass()), Switch::Minify));
}

TEST_CASE("Each pass gives its expected output, and only when it is on") {
  size_t checked = 0;
  const std::set<std::filesystem::path> paths(std::filesystem::directory_iterator(CASES), {});
  for (const auto& path : paths) {
    INFO(path.filename());
    for (uint8_t index = 0; index < static_cast<uint8_t>(Switch::Count); ++index) {
      if (path.stem().stem() != name_of(Switch{index})) continue;
      check_case(path, Switch{index});
      ++checked;
    }
  }
  CHECK(checked == paths.size());
}

bool is_proved(const std::string& version, const std::string& body) {
  const Checked shader(
      version + "uniform float a[8]; uniform int n; uniform lowp int small; uniform float x; int g;\n" +
      "void bump(inout int k) { k++; } void call() { g = 9; }\n" + "void main() { float s = 0.0;\n" + body + "}");
  return verify_safety(*shader, {Switch::ClampIndices}).empty();
}

TEST_CASE("An index goes unclamped only where its range is proved") {
  for (const char* body : {
           "for (int i = 0; i < 8; i++) s += a[i];",
           "for (int i = 7; i >= 0; --i) s += a[7 - i];",
           "for (int i = 0; i <= 3; i += 1) s += a[i * 2 + 1];",
           "for (int i = 0; i < 2; i++) for (int j = 0; j < 4; j++) s += a[i * 4 + j];",
           "for (int i = 0; i < 14; i++) s += a[i / 2];",
           "s += a[x > 0.0 ? 1 : 7] + a[int(x > 0.0)];",
       }) {
    INFO(body);
    CHECK(is_proved("", body));
    CHECK(is_proved(kEs300, body));
  }
  for (const char* body : {
           "s += a[n & 7] + a[uint(n) % 8u] + a[min(max(n, 0), 7)];",
           "for (uint i = 0u; i < 8u; i++) s += a[i] + a[int(i)];",
           "for (int i = 0; i < 8 && x > s; i++) for (int j = 0; j < i; j++) s += a[j];",
           "int i; for (i = 0; i < min(n, 8); i++) s += a[i]; i = 9;",
       }) {
    INFO(body);
    CHECK(is_proved(kEs300, body));
  }
  for (const char* body : {
           "for (int i = 0; i <= 8; i++) s += a[i];",
           "for (int i = n; i < 8; i++) s += a[i];",
           "for (int i = 0; i < 8; i--) s += a[i];",
           "for (int i = 0; i != 7; i += 2) s += a[i];",
           "for (int i = 0; i < 8 || x > s; i++) s += a[i];",
           "for (int i = 0; i < 8; i++) { s += a[i]; i -= 9; }",
           "for (int i = 0; i < 8; i++) { bump(i); s += a[i]; }",
           "for (int i = 0; i < 8; i++) { for (; i < 9; i++) {} s += a[i]; }",
           "for (int i = 0; i < 8 && ++i > 0; i++) s += a[i];",
           "for (int i = 0; i < 8; i += 2147483647) s += a[i];",
           "for (uint i = 7u; i >= 0u; i--) s += a[i];",
           "for (g = 0; g < 8; g++) { call(); s += a[g]; }",
           "int i; for (i = 0; i < 8; i++) {} s += a[i];",
           "for (int i = 0, j = 0; j < 8; i++) s += a[i];",
           "for (lowp int i = 0; i < 8; i++) s += a[i * 100 / 100];",
           "s += a[n % 8];",
           "s += a[clamp(n, 0, 7)];",
           "s += a[int(clamp(x, 0.0, 7.0))];",
           "s += a[int(clamp(float(small), 0.0, 7.0))];",
       }) {
    INFO(body);
    CHECK_FALSE(is_proved(kEs300, body));
  }
}

// A loop and an index, as a device with the narrowest integers that the language allows would run them.
class RandomLoop {
 public:
  explicit RandomLoop(std::mt19937& random) : random_(random) {}

  std::string text() const {
    std::string index = "i";
    for (const auto& [op, number] : operations_) index = '(' + index + op + literal(number) + ')';
    return std::string("for (") + (bits_ == 9 ? "lowp" : "mediump") + (is_signed_ ? " int" : " uint") +
           " i = " + literal(first_) + "; i " + (rises_ ? "<= " : ">= ") + literal(bound_) + "; i " +
           (rises_ ? "+= " : "-= ") + literal(step_) + ") s += a[" + index + "];";
  }

  bool stays_in_range() const {
    int64_t i = wrapped(first_);
    for (int turn = 0; turn < 1000 && (rises_ ? i <= wrapped(bound_) : i >= wrapped(bound_)); ++turn) {
      int64_t index = i;
      for (const auto& [op, number] : operations_) {
        const int64_t operand = wrapped(number);
        const bool is_undefined =
            (op == '%' && (index < 0 || operand < 0)) || ((op == '%' || op == '/') && operand == 0);
        index = wrapped(is_undefined ? -77 : apply(op, index, operand));
      }
      if (index < 0 || index >= 8) return false;
      i = wrapped(rises_ ? i + step_ : i - step_);
    }
    return true;
  }

 private:
  static int64_t apply(char op, int64_t a, int64_t b) {
    switch (op) {
      case '+': return a + b;
      case '-': return a - b;
      case '*': return a * b;
      case '/': return a / b;
      default: return a % b;
    }
  }

  int64_t wrapped(int64_t value) const {
    const int64_t count = int64_t{1} << bits_;
    const int64_t lowest = is_signed_ ? -count / 2 : 0;
    return ((value - lowest) & (count - 1)) + lowest;
  }
  std::string literal(int64_t value) const { return std::to_string(value) + (is_signed_ ? "" : "u"); }
  // Small, or close to where a precision ends.
  int64_t number() {
    const int64_t edge = random_() % 3 == 0 ? int64_t{1} << std::array{8, 9, 15, 16}[random_() % 4] : 4;
    return edge - 4 + static_cast<int64_t>(random_() % 8);
  }
  std::pair<char, int64_t> operation() { return {"+-*/%"[random_() % 5], number()}; }

  std::mt19937& random_;
  int bits_ = random_() % 2 == 0 ? 9 : 16;
  bool is_signed_ = random_() % 2 == 0;
  bool rises_ = random_() % 2 == 0;
  int64_t first_ = number();
  int64_t bound_ = number();
  int64_t step_ = number();
  std::array<std::pair<char, int64_t>, 2> operations_{operation(), operation()};
};

TEST_CASE("A proved index stays in range on a device with narrow integers") {
  std::mt19937 random(7);
  int proved = 0;
  for (int round = 0; round < 4000; ++round) {
    const RandomLoop loop(random);
    if (!is_proved(kEs300, loop.text())) continue;
    ++proved;
    INFO(loop.text());
    REQUIRE(loop.stays_in_range());
  }
  CHECK(proved > 200);
}

std::string repeated(std::string_view text, int count) {
  std::string all;
  for (; count > 0; --count) all += text;
  return all;
}

TEST_CASE("The passes add a bounded amount of code") {
  const auto size_of = [](const std::string& body) {
    return translated("uniform int n; uniform vec4 v[4]; void main() {" + body + "}", Stage::Vertex, with_every_pass())
        .size();
  };
  CHECK(size_of("gl_Position = v[" + repeated("n / (", 100) + "n" + repeated(")", 100) + "];") < 20'000);
  CHECK(size_of("gl_Position = " + repeated("-vec4(mat2(", 60) + "v[0]" + repeated("))", 60) + ";") < 5'000);
  CHECK(size_of(repeated("{ float a[4000]; a[0]++; }", 200)) < 1'000'000);
  CHECK(size_of("struct A { float a, b, c, d, e, f, g, h; }; struct B { A a, b, c, d, e, f, g, h; };"
                "struct C { B a, b, c, d, e, f, g, h; }; struct D { C a, b, c, d, e, f, g, h; };" +
                repeated("{ D d; d.a.a.a.a++; }", 50)) < 10'000);
}

template <typename Node>
Node& first_of(Shader& shader, decltype(Node::kind) kind) {
  Tree& tree = shader.tree;
  Id<Node> found{};
  const auto look = [&](Id<Node> id) { found = !found && tree[id].kind == kind ? id : found; };
  if constexpr (std::is_same_v<Node, Expr>) {
    for_each_expr(tree, tree[shader.functions.back()].body, look);
  } else {
    for_each_stmt(tree, tree[shader.functions.back()].body, look);
  }
  REQUIRE(found);
  return tree[found];
}

TEST_CASE("The verifier finds damage to the tree, and zeroing that falls short") {
  using enum ExprKind;
  struct Damage {
    const char* fault;
    void (*inflict)(Shader&);
  };
  // clang-format off
  const std::vector<Damage> damages{
    {"an expression is still syntax", [](Shader& s) { first_of<Expr>(s, Variable).kind = Name; }},
    {"a statement is still syntax", [](Shader& s) { first_of<Stmt>(s, StmtKind::Break).kind = StmtKind::Precision; }},
    {"wrong type or operands", [](Shader& s) { first_of<Expr>(s, Binary).type = kFloat; }},
    {"wrong type or operands", [](Shader& s) { first_of<Expr>(s, Swizzle).payload = 3; }},
    {"wrong type or operands", [](Shader& s) { first_of<Expr>(s, Call).first = {}; }},
    {"wrong type or operands", [](Shader& s) { first_of<Expr>(s, Construct).type = kFloat; }},
    {"two parents", [](Shader& s) { first_of<Stmt>(s, StmtKind::If).expr = first_of<Stmt>(s, StmtKind::For).expr; }},
    {"the wrong parts", [](Shader& s) { first_of<Stmt>(s, StmtKind::If).expr = {}; }},
    {"not one block", [](Shader& s) { first_of<Stmt>(s, StmtKind::Block).kind = StmtKind::Break; }},
    {"a break is misplaced", [](Shader& s) { first_of<Stmt>(s, StmtKind::Return).kind = StmtKind::Break; }},
    {"out of scope: v", [](Shader& s) { s.globals.clear(); }},
    {"comes after its caller: twice", [](Shader& s) { s.functions.erase(s.functions.begin()); }},
    {"is not main", [](Shader& s) { s.functions.pop_back(); }},
    {"a feature is not noted", [](Shader& s) { s.tree[s.functions.back()].features = {}; }},
    {"an effect is not noted", [](Shader& s) { first_of<Expr>(s, Call).has_effects = false; }},
    {"no l-value: gl_Position", [](Shader& s) { s.tree[s.builtin(BuiltinVariable::Position)].storage = Storage::Input; }},
    {"precision is wrong: v", [](Shader& s) { s.tree[s.globals.front()].precision = Precision::None; }},
    {"a local is not set: list", [](Shader& s) { first_of<Stmt>(s, StmtKind::For).step = {}; }},
    {"a local is not set: list", [](Shader& s) { s.tree[first_of<Stmt>(s, StmtKind::For).other].expr = Builder(s.tree).constant(1); }},
    {"an output is not set: gl_Position", [](Shader& s) { first_of<Expr>(s, Assign).op = Op::Multiply; }},
  };
  // clang-format on
  for (const Damage& damage : damages) {
    const Checked shader(R"(uniform vec2 v;
        float twice(float x) { return x + x; }
        void main() {
          float list[9];
          for (int i = 0; i < 2; i++) if (v.x > 0.0) break;
          gl_Position = vec4(twice(list[0]), v, 1.0);
          return;
        })");
    harden(*shader, to_essl());
    const auto faults = [&] {
      const std::string of_tree = verify_tree(*shader);
      return of_tree.empty() ? verify_safety(*shader, default_switches()) : of_tree;
    };
    REQUIRE(faults() == "");
    damage.inflict(*shader);
    const std::string found = faults();
    INFO(damage.fault << " is not in " << found);
    CHECK(found.find(damage.fault) != std::string::npos);
  }
}

TEST_CASE("The verifier names the pass that broke a promise") {
  const Checked shader("uniform vec4 v; void main() { for (int i = 0; i < 5; i++) gl_Position += v[i]; }");
  PassVerifier verifier;
  verifier.observer().after("validate", *shader);
  CHECK(verifier.take_faults() == "");
  verifier.observer().after("clamp-indices", *shader);
  CHECK(verifier.take_faults() == "after clamp-indices:\nin main: an index is not clamped: v\n");
  verifier.observer().after("loop-budget", *shader);
  CHECK(verifier.take_faults() == "after loop-budget:\nin main: a loop has no budget\n");
}

}  // namespace
}  // namespace glvet

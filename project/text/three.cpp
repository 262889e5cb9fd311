#include "three.h"

#include <array>
#include <charconv>

#include "../errors.h"
#include "../paths.h"

namespace project {
namespace {

// The folder that holds ShaderChunk/ and ShaderLib/, in node_modules or in a checkout of three.js; empty if none does.
std::string three_shaders_folder(const TextFile& from, Finder& finder) {
  std::vector<std::string> packages = finder.folders_for("three", from, false);
  for (std::string& folder : packages) folder += "/three";
  packages.insert(packages.end(), finder.reach().tops().begin(), finder.reach().tops().end());
  for (const std::string& package : packages) {
    std::string folder = package + "/src/renderers/shaders/";
    if (finder.reach().open(folder + "ShaderChunk/common.glsl.js").file) return folder;
  }
  return "";
}

// Each chunk is the one template literal of ShaderChunk/NAME.glsl.js. NAME_vert and NAME_frag are the exports `vertex`
// and `fragment` of ShaderLib/NAME.glsl.js.
std::optional<Place> chunk_named(const std::string& name, const std::string& folder, Reach& reach) {
  std::shared_ptr<const TextFile> file = reach.open(folder + "ShaderChunk/" + name + ".glsl.js").file;
  std::string_view start = "export default";
  if (!file && (name.ends_with("_vert") || name.ends_with("_frag"))) {
    file = reach.open(folder + "ShaderLib/" + name.substr(0, name.rfind('_')) + ".glsl.js").file;
    start = name.ends_with("_vert") ? "export const vertex" : "export const fragment";
  }
  if (!file) return {};
  const size_t open = file->text.find('`', file->text.find(start));
  const size_t close = open == std::string::npos ? open : file->text.find('`', open + 1);
  if (close == std::string::npos) return {};
  return Place{file, open + 1, close - open - 1};
}

struct ChunkResolver {
  void add(const MappedText& text, size_t depth) {
    Rewriter rewriter(text, out);
    Scanner scanner(text.text());
    while (const Token token = scanner.next()) {
      const auto included = token.kind == Token::Directive ? included_name(token) : std::nullopt;
      if (!included) continue;
      rewriter.drop(token.text);
      include(included->name, text.place_of(token.text), depth + 1);
    }
    rewriter.finish();
  }

  void include(const std::string& name, const Place& directive, size_t depth) {
    if (!folder) folder = three_shaders_folder(*directive.file, finder);
    const std::string missing = "cannot find " + in_quotes(name) + " in a folder of -I, and ";
    if (folder->empty()) {
      return out.write_problem({"three-not-installed", missing + "three.js, whose chunk it may be, is not installed"},
                               directive);
    }
    std::optional<Place> chunk = chunk_named(name, *folder, finder.reach());
    if (!chunk) return out.write_problem({"include-not-found", missing + "three.js has no such chunk"}, directive);
    if (!finder.charge(chunk->length, depth, directive)) return;
    chunk->included_from = std::make_shared<Place>(directive);
    MappedText text;
    text.copy(*chunk);
    add(text, depth);
  }

  Finder& finder;
  std::optional<std::string> folder{};
  MappedText out{};
};

bool is_pragma_named(const Token& token, std::string_view name) {
  if (token.kind != Token::Directive) return false;
  Scanner scanner(token);
  return scanner.take("pragma") && scanner.take(name);
}

struct MarkedLoop {
  std::array<uint32_t, 2> bounds{};
  std::string_view body;  // without its braces, which three.js drops
  std::string_view end;   // the closing pragma
};

// three.js takes only `for (int i = N; i < N; i++) { ... }`, and leaves any other loop as it is.
std::optional<MarkedLoop> read_marked_loop(Scanner scanner,
                                           const std::function<std::string(std::string_view)>& macro_value) {
  MarkedLoop loop;
  size_t bound = 0;
  Scanner form("for (int i = N; i < N; i++) {");
  Token token;
  while (const Token expected = form.next()) {
    token = scanner.next();
    if (expected.text != "N") {
      if (token.text != expected.text) return {};
      continue;
    }
    const std::string digits = token.kind == Token::Word ? macro_value(token.text) : std::string(token.text);
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), loop.bounds[bound++]);
    if (error != std::errc() || end != digits.data() + digits.size()) return {};
  }
  const char* const start = token.text.data() + 1;
  for (Token next = scanner.next(); next && !is_pragma_named(next, "unroll_loop_start"); next = scanner.next()) {
    if (token.text == "}" && is_pragma_named(next, "unroll_loop_end")) {
      loop.body = {start, static_cast<size_t>(token.text.data() - start)};
      loop.end = next.text;
      return loop;
    }
    token = next;
  }
  return {};
}

void replace_loop_index(Scanner scanner, const std::string& index, Rewriter& rewriter) {
  Token before;
  while (const Token token = scanner.next()) {
    if (token.kind == Token::Directive) replace_loop_index(Scanner(token), index, rewriter);
    const bool is_subscript = token.text == "i" && before.text == "[" && Scanner(scanner).take("]");
    if (is_subscript || token.text == "UNROLLED_LOOP_INDEX") rewriter.replace(token.text, index);
    before = token;
  }
}

}  // namespace

MappedText resolve_chunks(const MappedText& text, Finder& finder) {
  ChunkResolver resolver = {finder};
  resolver.add(text, 0);
  return finder.or_excess(std::move(resolver.out));
}

MappedText unroll_marked_loops(const MappedText& text, Finder& finder,
                               const std::function<std::string(std::string_view)>& macro_value) {
  MappedText out;
  Rewriter rewriter(text, out);
  Scanner scanner(text.text());
  while (const Token token = scanner.next()) {
    const auto loop =
        is_pragma_named(token, "unroll_loop_start") ? read_marked_loop(scanner, macro_value) : std::nullopt;
    if (!loop) continue;
    const size_t end = text.offset_of(loop->end) + loop->end.size();
    rewriter.drop({token.text.data(), end - text.offset_of(token.text)});
    MappedText body;
    body.append(text, text.offset_of(loop->body), text.offset_of(loop->body) + loop->body.size());
    for (uint32_t index = loop->bounds[0]; index < loop->bounds[1]; ++index) {
      if (!finder.charge(body.size(), 0, text.place_of(token.text))) break;
      Rewriter copy(body, out);
      replace_loop_index(Scanner(body.text()), std::to_string(index), copy);
      copy.finish();
    }
  }
  rewriter.finish();
  return finder.or_excess(std::move(out));
}

bool common_chunk_has_luminance(const TextFile& from, Finder& finder) {
  const std::string folder = three_shaders_folder(from, finder);
  const std::optional<Place> common = folder.empty() ? std::nullopt : chunk_named("common", folder, finder.reach());
  return common && common->file->text.find("float luminance") != std::string::npos;
}

}  // namespace project

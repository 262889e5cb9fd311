#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

#include "bytecode.h"
#include "descriptors.h"
#include "files.h"
#include "words.h"

namespace cli {
namespace {

namespace fs = std::filesystem;
using glvet::Stage;

// Beyond what the library takes. It keeps an endless stream from filling memory.
constexpr size_t kLargestFileMiB = 256;

std::string unreadable(const std::string& path, const std::string& why) {
  return "cannot read " + in_quotes(path) + ": " + why;
}

[[noreturn]] void cannot_read(const std::string& path, const std::string& why) {
  throw UnreadableFile(unreadable(path, why), path);
}

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

bool is_tree(const fs::path& path) { return lower_case(path.extension().string()) == ".tree"; }

bool is_named_as_bytecode(const fs::path& path) { return has_bytecode_ending(lower_case(path.extension().string())); }

bool has_plain_ending(const fs::path& path) {
  const std::string ending = lower_case(path.extension().string());
  return ending == ".glsl" || ending == ".essl" || is_tree(path);
}

// sky.frag, sky.frag.glsl, sky_fs.glsl or fragment.glsl
std::optional<Stage> stage_of_name(const fs::path& path) {
  const std::string tail = lower_case((has_plain_ending(path) ? path.stem() : path.extension()).string());
  return stage_of_word(std::string_view(tail).substr(tail.find_last_of("._-") + 1));
}

struct Close {
  void operator()(FILE* file) const { std::fclose(file); }
};

std::string read_bytes(const std::string& path) {
  const std::unique_ptr<FILE, Close> opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"));
  if (path != "-" && !opened) cannot_read(path, std::generic_category().message(errno));
  std::string bytes;
  std::array<char, 1 << 16> buffer;
  while (const ssize_t result = read_some(opened ? fileno(opened.get()) : STDIN_FILENO, buffer)) {
    if (result < 0) cannot_read(path, std::generic_category().message(errno));
    const auto count = static_cast<size_t>(result);
    if (bytes.size() + count > kLargestFileMiB << 20) {
      cannot_read(path, "it is larger than " + std::to_string(kLargestFileMiB) + " MiB");
    }
    bytes.append(buffer.data(), count);
  }
  return bytes;
}

// A page's fetch drops the mark of UTF-8 too, and knows no other encoding.
std::string read_text(const std::string& path) {
  constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
  std::string text = read_bytes(path);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    cannot_read(path, "it is saved as UTF-16, and a page reads shaders as UTF-8; save it as UTF-8");
  }
  if (text.starts_with(kUtf8Mark)) text.erase(0, kUtf8Mark.size());
  return text;
}

Source read_source(const std::string& path, std::optional<Stage> stage) {
  if (!stage) stage = stage_of_name(path);
  if (!stage) {
    if (std::error_code error; path != "-" && !fs::exists(fs::status(path, error))) cannot_read(path, error.message());
    throw UsageError("the name " + in_quotes(path) + " does not tell the stage; give --stage vertex or fragment");
  }
  return {path == "-" ? "<stdin>" : path, *stage, read_text(path)};
}

// What has no version token is refused with the same words whatever its stage.
Source read_bytecode(const std::string& path, std::optional<Stage> stage) {
  std::string bytes = read_bytes(path);
  return {path == "-" ? "<stdin>" : path, stage.value_or(stage_of_bytecode(bytes).value_or(Stage::Vertex)),
          std::move(bytes), true};
}

Stage other(Stage stage) { return stage == Stage::Vertex ? Stage::Fragment : Stage::Vertex; }

[[noreturn]] void refuse_one_stage_twice(Stage stage) {
  throw UsageError(std::string("both files are ") + word(stage) + " shaders, and a program has one of each");
}

std::vector<Source> read_bytecode_pair(const std::vector<std::string>& paths) {
  std::vector<Source> pair = {read_bytecode(paths[0], {}), read_bytecode(paths[1], {})};
  const auto first = stage_of_bytecode(pair[0].text);
  const auto second = stage_of_bytecode(pair[1].text);
  if (first && first == second) refuse_one_stage_twice(*first);
  pair[0].stage = first.value_or(other(second.value_or(Stage::Fragment)));
  pair[1].stage = other(pair[0].stage);
  return pair;
}

// Adds the shaders below folders to `found`, without following links to folders.
struct FolderSearch {
  void search(const std::string& top) {
    const auto start = std::ssize(found.entries);
    for (pending = {top}; !pending.empty();) {
      const fs::path folder = std::move(pending.back());
      pending.pop_back();
      std::error_code error;
      for (fs::directory_iterator at(folder, error); !error && at != end(at); at.increment(error)) consider(*at);
      if (error) add_unreadable(folder, error.message());
    }
    if (std::ssize(found.entries) == start) {
      const char* examples = form == glvet::SourceForm::Tree ? "*.vert.tree" : "*.vert or *.frag";
      found.entries.push_back({top, in_quotes(top) + " holds no file named as a shader, such as " + examples});
    }
    std::ranges::sort(found.entries.begin() + start, found.entries.end(), {}, &FoundEntry::path);
  }

  void consider(const fs::directory_entry& entry) {
    const fs::path& path = entry.path();
    std::error_code error;
    if (!entry.is_symlink(error) && entry.is_directory(error)) return pending.push_back(path);
    if (error) return add_unreadable(path, error.message());  // It may be a folder, whatever its name.

    // A spec says which kind of shader to look for.
    if (settings.has("spec") && is_named_as_bytecode(path) != (settings.word("spec") == "d3d9")) return;
    const bool has_stage = stage_of_name(path).has_value() || is_named_as_bytecode(path);
    if (is_tree(path) != (form == glvet::SourceForm::Tree) || (!has_stage && !has_plain_ending(path))) return;
    const fs::file_status status = entry.status(error);
    if (error) return add_unreadable(path, error.message());
    if (fs::is_directory(status)) return;
    if (!has_stage && !stage_is_given) {
      ++found.unknown_stage;
    } else if (fs::is_regular_file(status)) {
      found.entries.push_back({path});
    } else {
      add_unreadable(path, "it is not a regular file");  // Opening a pipe could wait for ever.
    }
  }

  void add_unreadable(const std::string& path, const std::string& why) {
    found.entries.push_back({path, unreadable(path, why)});
  }

  bool stage_is_given;
  const Settings& settings;
  glvet::SourceForm form = settings.word("sourceForm") == "tree" ? glvet::SourceForm::Tree : glvet::SourceForm::Glsl;
  FoundShaders found{};
  std::vector<fs::path> pending{};
};

}  // namespace

std::optional<Stage> stage_of_word(std::string_view word) {
  constexpr std::array<std::string_view, 6> kVertex = {"vertex", "vert", "vs", "vsh", "vshader", "glslv"};
  constexpr std::array<std::string_view, 6> kFragment = {"fragment", "frag", "fs", "fsh", "fshader", "glslf"};
  if (std::ranges::count(kVertex, word) > 0) return Stage::Vertex;
  if (std::ranges::count(kFragment, word) > 0) return Stage::Fragment;
  return std::nullopt;
}

std::vector<Source> read_sources(const std::vector<std::string>& paths, std::optional<Stage> stage,
                                 const Settings& settings) {
  const bool is_bytecode =
      settings.has("spec") ? settings.word("spec") == "d3d9" : std::ranges::any_of(paths, is_named_as_bytecode);
  if (!is_bytecode && std::ranges::any_of(paths, is_named_as_bytecode)) {
    throw UsageError("a .vso, .pso or .fxb file is Direct3D 9 bytecode, whose spec is d3d9");
  }
  if (paths.size() == 1) return {is_bytecode ? read_bytecode(paths[0], stage) : read_source(paths[0], stage)};
  if (paths.size() != 2) throw UsageError("give one shader, or a vertex and a fragment shader");
  if (stage) throw UsageError("--stage cannot describe a pair; put the vertex shader first instead");
  if (is_bytecode) return read_bytecode_pair(paths);
  const auto named_first = stage_of_name(paths[0]);
  const auto named_second = stage_of_name(paths[1]);
  if (named_first && named_first == named_second) refuse_one_stage_twice(*named_first);
  const Stage first = named_first.value_or(other(named_second.value_or(Stage::Fragment)));
  return {read_source(paths[0], first), read_source(paths[1], other(first))};
}

FoundShaders find_shaders(const std::vector<std::string>& paths, bool stage_is_given, const Settings& settings) {
  FolderSearch folders = {stage_is_given, settings};
  for (const std::string& path : paths) {
    // Reading the file will report what is wrong with it.
    if (std::error_code ignored; path != "-" && fs::is_directory(path, ignored)) {
      folders.search(path);
    } else {
      folders.found.entries.push_back({path});
    }
  }
  return std::move(folders.found);
}

}  // namespace cli

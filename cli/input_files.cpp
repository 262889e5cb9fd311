#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

#include "files.h"
#include "words.h"

namespace cli {
namespace {

namespace fs = std::filesystem;
using glvet::Stage;

// Beyond what the library takes. It keeps an endless stream from filling memory.
constexpr size_t kLargestFileMiB = 256;

[[noreturn]] void cannot_read(const std::string& path, const std::string& why) {
  throw UsageError("cannot read " + in_quotes(path) + ": " + why);
}

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

bool is_tree(const fs::path& path) { return lower_case(path.extension().string()) == ".tree"; }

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
  FILE* file = path == "-" ? stdin : opened.get();
  if (!file) cannot_read(path, std::generic_category().message(errno));
  std::string bytes;
  std::array<char, 1 << 16> buffer;
  while (const size_t count = std::fread(buffer.data(), 1, buffer.size(), file)) {
    if (bytes.size() + count > kLargestFileMiB << 20) {
      cannot_read(path, "it is larger than " + std::to_string(kLargestFileMiB) + " MiB");
    }
    bytes.append(buffer.data(), count);
  }
  if (std::ferror(file)) cannot_read(path, std::generic_category().message(errno));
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

Stage other(Stage stage) { return stage == Stage::Vertex ? Stage::Fragment : Stage::Vertex; }

void search_folder(const std::string& folder, bool stage_is_given, glvet::SourceForm form, FoundShaders& found) {
  std::vector<std::string> paths;
  try {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      if (is_tree(entry.path()) != (form == glvet::SourceForm::Tree)) continue;
      const bool has_stage = stage_of_name(entry.path()).has_value();
      if ((!has_stage && !has_plain_ending(entry.path())) || !entry.is_regular_file()) continue;
      if (has_stage || stage_is_given) {
        paths.push_back(entry.path().string());
      } else {
        ++found.unknown_stage;
      }
    }
  } catch (const fs::filesystem_error& error) {
    cannot_read(error.path1().empty() ? folder : error.path1().string(), error.code().message());
  }
  if (paths.empty()) {
    const char* examples = form == glvet::SourceForm::Tree ? "*.vert.tree" : "*.vert or *.frag";
    throw UsageError(in_quotes(folder) + " holds no file named as a shader, such as " + examples);
  }
  std::ranges::sort(paths);
  found.paths.insert(found.paths.end(), paths.begin(), paths.end());
}

}  // namespace

std::optional<Stage> stage_of_word(std::string_view word) {
  constexpr std::array<std::string_view, 6> kVertex = {"vertex", "vert", "vs", "vsh", "vshader", "glslv"};
  constexpr std::array<std::string_view, 6> kFragment = {"fragment", "frag", "fs", "fsh", "fshader", "glslf"};
  if (std::ranges::count(kVertex, word) > 0) return Stage::Vertex;
  if (std::ranges::count(kFragment, word) > 0) return Stage::Fragment;
  return std::nullopt;
}

std::vector<Source> read_sources(const std::vector<std::string>& paths, std::optional<Stage> stage) {
  if (paths.size() == 1) return {read_source(paths[0], stage)};
  if (paths.size() != 2) throw UsageError("give one shader, or a vertex and a fragment shader");
  if (stage) throw UsageError("--stage cannot describe a pair; put the vertex shader first instead");
  const auto named_first = stage_of_name(paths[0]);
  const auto named_second = stage_of_name(paths[1]);
  if (named_first && named_first == named_second) {
    throw UsageError(std::string("both files are ") + word(*named_first) + " shaders, and a program has one of each");
  }
  const Stage first = named_first.value_or(other(named_second.value_or(Stage::Fragment)));
  return {read_source(paths[0], first), read_source(paths[1], other(first))};
}

FoundShaders find_shaders(const std::vector<std::string>& paths, bool stage_is_given, glvet::SourceForm form) {
  FoundShaders found;
  for (const std::string& path : paths) {
    // Reading the file will report what is wrong with it.
    if (std::error_code ignored; path != "-" && fs::is_directory(path, ignored)) {
      search_folder(path, stage_is_given, form, found);
    } else {
      found.paths.push_back(path);
    }
  }
  return found;
}

}  // namespace cli

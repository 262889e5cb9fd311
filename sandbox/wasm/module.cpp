// What the npm package needs beside the C API: JavaScript can't make a function pointer.
#include <glvet/glvet.h>

#include <string_view>

// Mangles names as the command's --hash-names does, with 64-bit FNV-1a.
extern "C" bool glvet_wasm_hash_names(glvet_options* options) {
  const glvet_name_hash fnv1a = [](const char* name, size_t length, void*) {
    uint64_t hash = 0xcbf29ce484222325;
    for (const char c : std::string_view(name, length)) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    return hash;
  };
  return glvet_options_set_name_hash(options, fnv1a, nullptr);
}

// The module is the C API alone. Meson links it as C++ only if it has a source: `link_language` would add
// --start-group, which wasm-ld rejects.

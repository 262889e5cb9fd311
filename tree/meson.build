tree_lib = static_library(
  'tree',
  files('diagnostics.cpp', 'names.cpp', 'source_map.cpp', 'tree.cpp', 'types.cpp'),
  cpp_args: core_args,
  gnu_symbol_visibility: 'inlineshidden',
)
tree_dep = declare_dependency(link_with: tree_lib, include_directories: '.')

feature_macros = configuration_data()
foreach name, is_on : features
  feature_macros.set10('GLVET_' + name.to_upper(), is_on)
endforeach
configure_file(output: 'glvet_features.h', configuration: feature_macros)

tree_hot = static_library(
  'tree_hot',
  files('names.cpp', 'source_map.cpp', 'tree.cpp'),
  cpp_args: hot_args,
  gnu_symbol_visibility: 'inlineshidden',
)
tree_lib = static_library(
  'tree',
  files('diagnostics.cpp', 'types.cpp'),
  objects: tree_hot.extract_all_objects(recursive: false),
  override_options: for_size,
  cpp_args: core_args,
  gnu_symbol_visibility: 'inlineshidden',
)
tree_dep = declare_dependency(link_with: tree_lib, include_directories: '.')

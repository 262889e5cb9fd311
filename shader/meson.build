shader_sources = files('shader.cpp', 'std140.cpp')
subdir('fold')

shader_hot = static_library(
  'shader_hot',
  files('activity.cpp', 'around_main.cpp', 'builder.cpp', 'effects.cpp', 'typing.cpp'),
  dependencies: builtins_dep,
  cpp_args: hot_args,
  gnu_symbol_visibility: 'inlineshidden',
)
shader_lib = static_library(
  'shader',
  shader_sources,
  objects: shader_hot.extract_all_objects(recursive: false),
  override_options: for_size,
  dependencies: builtins_dep,
  cpp_args: core_args,
  gnu_symbol_visibility: 'inlineshidden',
)
shader_dep = declare_dependency(link_with: shader_lib, include_directories: '.', dependencies: builtins_dep)

# The verifier is for tests and fuzzers only. The translator adds what its passes promise.
verifier_sources = files('verify_tree.cpp')

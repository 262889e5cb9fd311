validator_sources = []
foreach folder : ['preprocess', 'fold', 'syntax', 'check', 'rules', 'text', 'link']
  subdir(folder)
endforeach

validator_lib = static_library(
  'validator',
  'shader.cpp',
  'typing.cpp',
  'validator.cpp',
  validator_sources,
  dependencies: builtins_dep,
  cpp_args: core_args,
  cpp_pch: core_pch,
  gnu_symbol_visibility: 'inlineshidden',
)
validator_dep = declare_dependency(link_with: validator_lib, include_directories: '.', dependencies: builtins_dep)

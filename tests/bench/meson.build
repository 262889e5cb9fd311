stripped_library = custom_target(
  input: glvet_shared,
  output: 'stripped.so',
  command: [find_program('strip'), '-o', '@OUTPUT@', '@INPUT@'],
)
configure_file(
  input: 'paths.h.in',
  output: 'paths.h',
  configuration: {
    'command': glvet_exe.full_path(),
    'validator': find_program('glslangValidator').full_path(),
    'shader': meson.project_source_root() / 'tests/examples/lit.frag',
    'library': stripped_library.full_path(),
  },
)
bench_exe = executable(
  'glvet-bench',
  files('bytecode.cpp', 'corpus.cpp', 'main.cpp', 'timing.cpp'),
  include_directories: '../../project',
  dependencies: [
    glvet_dep,
    json_dep,
    dependency('glslang', include_type: 'system'),
    dependency('spirv', include_type: 'system'),
    cpp.find_library('glslang-default-resource-limits'),
    dependency('mojoshader', include_type: 'system'),
    dependency('zlib'),
    dependency('threads'),
  ],
  build_by_default: false,
)
alias_target('bench', bench_exe, glvet_exe, stripped_library)

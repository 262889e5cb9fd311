subdir('generator')

# Without RTTI, like the core, or UBSan would look for it in the core's objects.
harness_dep = declare_dependency(compile_args: core_args, dependencies: [wire_dep, verifier_dep, generator_dep])
harness_lib = static_library(
  'harness',
  files('checked_calls.cpp', 'cost.cpp', 'options.cpp'),
  dependencies: harness_dep,
  build_by_default: false,
)

executable(
  'many-threads',
  'many_threads.cpp',
  link_with: harness_lib,
  dependencies: [harness_dep, dependency('threads')],
  build_by_default: false,
)

if features['d3d9']
  executable(
    'd3d9_fuzzer',
    files('d3d9/bytecode_generator.cpp', 'd3d9/effect_generator.cpp', 'd3d9_fuzzer.cpp'),
    link_with: harness_lib,
    dependencies: harness_dep,
    link_args: get_option('fuzz_engine').split(),
    build_by_default: get_option('fuzz'),
  )
endif

# One for each file NAME_fuzzer.cpp, whose seeds are in seeds/NAME. Every build can compile them, so the lint sees them.
foreach name : (features['editor'] ? ['analyze'] : []) + ['generate', 'link', 'preprocess', 'reply', 'translate', 'tree']
  executable(
    name + '_fuzzer',
    name + '_fuzzer.cpp',
    link_with: harness_lib,
    dependencies: harness_dep,
    link_args: get_option('fuzz_engine').split(),
    build_by_default: get_option('fuzz'),
  )
endforeach

test(
  'passes',
  executable(
    'passes_test',
    'passes_test.cpp',
    features['lowered'] ? 'lowered_safety_test.cpp' : [],
    cpp_args: '-DCASES="@0@"'.format(meson.current_source_dir() / 'cases'),
    dependencies: [catch2_dep, api_dep, verifier_dep],
    override_options: ['optimization=0'],
  ),
  suite: 'unit',
)

executable(
  'verify_corpus',
  'verify_corpus.cpp',
  dependencies: [dependency('nlohmann_json'), api_dep, verifier_dep],
  override_options: ['optimization=0'],
)

add_range_checks_exe = executable(
  'add_range_checks',
  'add_range_checks.cpp',
  dependencies: [dependency('nlohmann_json'), api_dep],
  override_options: ['optimization=0'],
)

test(
  'pairs',
  executable('run_pairs', 'run_pairs.cpp', dependencies: [api_dep, verifier_dep], override_options: ['optimization=0']),
  args: meson.current_source_dir() / 'pairs',
  suite: 'unit',
)

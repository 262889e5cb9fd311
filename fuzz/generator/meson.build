generator_lib = static_library(
  'generator',
  files(
    'calls.cpp',
    'desktop.cpp',
    'expressions.cpp',
    'interface.cpp',
    'model.cpp',
    'operators.cpp',
    'places.cpp',
    'program.cpp',
    'statements.cpp',
    'types.cpp',
  ),
  dependencies: builtins_dep,
  build_by_default: false,
)
generator_dep = declare_dependency(link_with: generator_lib, include_directories: '.', dependencies: builtins_dep)

if get_option('command')
  print_programs_exe = executable(
    'print-programs',
    'print_programs.cpp',
    dependencies: [generator_dep, json_dep, dependency('CLI11', include_type: 'system')],
    override_options: ['optimization=0'],
    build_by_default: false,
  )
endif

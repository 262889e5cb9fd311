glvet_exe = executable(
  'glvet',
  files(
    'arguments.cpp',
    'batch.cpp',
    'check.cpp',
    'convert.cpp',
    'descriptors.cpp',
    'main.cpp',
    'output_files.cpp',
    'request.cpp',
    'system.cpp',
  ),
  dependencies: [project_dep, glvet_dep, dependency('CLI11', include_type: 'system'), dependency('threads')],
  # Loading the C++ runtime would take longer than compiling a shader.
  link_args: cpp.get_supported_link_arguments('-static-libstdc++', '-static-libgcc'),
  override_options: for_size,
  install: true,
)

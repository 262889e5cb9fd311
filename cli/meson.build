# Parsing the flags is a trifle, and CLI11 takes far longer to compile with optimisation.
arguments_lib = static_library(
  'arguments',
  'arguments.cpp',
  include_directories: public_includes,
  dependencies: dependency('CLI11', include_type: 'system'),
  override_options: ['optimization=0'],
)

json_dep = dependency('nlohmann_json', include_type: 'system')
glvet_exe = executable(
  'glvet',
  files(
    'batch.cpp',
    'check.cpp',
    'convert.cpp',
    'input_files.cpp',
    'job.cpp',
    'json_report.cpp',
    'main.cpp',
    'output_files.cpp',
    'request.cpp',
    'settings.cpp',
    'terminal.cpp',
    'text_report.cpp',
  ),
  link_with: arguments_lib,
  dependencies: [glvet_dep, json_dep, dependency('threads')],
  # Loading the C++ runtime would take longer than compiling a shader.
  link_args: cpp.get_supported_link_arguments('-static-libstdc++', '-static-libgcc'),
)

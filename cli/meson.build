json_dep = dependency('nlohmann_json', include_type: 'system')
glvet_exe = executable(
  'glvet',
  files(
    'arguments.cpp',
    'batch.cpp',
    'check.cpp',
    'convert.cpp',
    'descriptors.cpp',
    'findings.cpp',
    'github_report.cpp',
    'input_files.cpp',
    'job.cpp',
    'json_report.cpp',
    'json_writer.cpp',
    'main.cpp',
    'output_files.cpp',
    'request.cpp',
    'sarif_report.cpp',
    'settings.cpp',
    'terminal.cpp',
    'text_report.cpp',
  ),
  dependencies: [glvet_dep, json_dep, dependency('CLI11', include_type: 'system'), dependency('threads')],
  # Loading the C++ runtime would take longer than compiling a shader.
  link_args: cpp.get_supported_link_arguments('-static-libstdc++', '-static-libgcc'),
  override_options: for_size,
  install: true,
)

# Authors' files, and all else that the native command and the npm command share. It uses only the public API.
is_wasm = host_machine.cpu_family() == 'wasm32'
# The library is headers alone, so the build machine's serves WebAssembly too.
json_dep = dependency('nlohmann_json', include_type: 'system', native: is_wasm)
project_lib = static_library(
  'project',
  files(
    'assembly.cpp',
    'bytecode.cpp',
    'check.cpp',
    'choices.cpp',
    'convert.cpp',
    'drafts.cpp',
    'invocation.cpp',
    'job.cpp',
    'json_options.cpp',
    'judge.cpp',
    'messages.cpp',
    'paths.cpp',
    'reach.cpp',
    'reports/effect_report.cpp',
    'reports/findings.cpp',
    'reports/github_report.cpp',
    'reports/json_report.cpp',
    'reports/json_writer.cpp',
    'reports/sarif_report.cpp',
    'reports/terminal.cpp',
    'reports/text_report.cpp',
    'search.cpp',
    'settings.cpp',
    'text/glslify.cpp',
    'text/includes.cpp',
    'text/mapped_text.cpp',
    'text/preludes.cpp',
    'text/scanner.cpp',
    'text/three.cpp',
  ) + (is_wasm ? files('wasm/host.cpp', 'wasm/requests.cpp') : []),
  include_directories: public_includes,
  dependencies: json_dep,
  cpp_args: is_wasm ? ['-DJSON_NO_IO', '-Oz'] : [],
  override_options: for_size,
  build_by_default: false,
)
project_dep = declare_dependency(link_with: project_lib, include_directories: '.', dependencies: json_dep)

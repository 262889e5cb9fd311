sandbox_args = core_args + ['-DGLVET_VERSION="@0@"'.format(meson.project_version())]

wire_lib = static_library(
  'wire',
  files('wire/frame.cpp', 'wire/reply.cpp'),
  dependencies: api_dep,
  cpp_args: sandbox_args,
  gnu_symbol_visibility: 'inlineshidden',
)
wire_dep = declare_dependency(link_with: wire_lib, include_directories: '.', dependencies: api_dep)

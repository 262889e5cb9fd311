# `link_with` would add --start-group, which wasm-ld rejects.
core_objects = []
foreach library : core_libs
  core_objects += library.extract_all_objects(recursive: true)
endforeach

# Each function of the header that the core defines. --export-dynamic would export libc++ too.
export_args = ['-Wl,--export=malloc,--export=free']
foreach declaration : import('fs').read(meson.project_source_root() / 'include/glvet/glvet.h').split('\nGLVET_API ')
  name = declaration.split('(')[0].split(' ')[-1]
  if name.startswith('glvet_')
    export_args += '-Wl,--export-if-defined=' + name
  endif
endforeach

module_args = export_args + [
  '-mexec-model=reactor',
  '-Wl,--strip-all,--compress-relocations',
  # The stack lies at the bottom, so that an overflow traps instead of running into data.
  '-Wl,--stack-first,-z,stack-size=1048576',
  # The host makes the memory, and so sets its limit. web/package/instance.js has the same two figures.
  '-Wl,--import-memory,--initial-memory=2097152,--max-memory=2147483648',
]
executable('glvet', 'module.cpp', name_suffix: 'wasm', objects: core_objects, link_args: module_args)
if get_option('command')
  tools_objects = core_objects + project_lib.extract_all_objects(recursive: true)
  executable('tools', 'module.cpp', name_suffix: 'wasm', objects: tools_objects, link_args: module_args)
endif

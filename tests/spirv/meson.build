vulkan_dep = dependency('vulkan', include_type: 'system', required: get_option('tests'))
if not vulkan_dep.found()
  subdir_done()
endif

# Python loads it, and has no sanitizer's runtime. Vulkan's structures are meant to be left partly zero.
vulkan_host = shared_module(
  'vulkan_host',
  'vulkan_host.cpp',
  dependencies: vulkan_dep,
  cpp_args: ['-Wno-missing-field-initializers', '-fno-sanitize=all'],
  link_args: '-fno-sanitize=all',
  override_options: ['optimization=0', 'unity=off'],
)

spirv_env = environment({'GLVET': glvet_exe.full_path(), 'VULKAN_HOST': vulkan_host.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'})
foreach folder : ['driver', 'hlsl', 'd3d9', 'spirv']
  spirv_env.append('PYTHONPATH', meson.project_source_root() / 'tests' / folder)
endforeach
spirv_settings = {'env': spirv_env, 'depends': [glvet_exe, vulkan_host], 'suite': 'spirv', 'timeout': 300}

test('spirv', find_program('python3'), args: files('spirv_test.py'), kwargs: spirv_settings)
foreach name, command : {
  'programs': ['programs', []],
  'optimized': ['programs', '-O'],
  'lookups': ['lookups', []],
  'shadows': ['lookups', '--shadows'],
  'blocks': ['blocks', ['--count', '10']],
}
  test('spirv-' + name, find_program('../hlsl/check_@0@.py'.format(command[0])), args: [glvet_exe, vulkan_host, command[1]], kwargs: spirv_settings)
endforeach
test(
  'spirv-generated',
  generated_programs,
  args: [glvet_exe, print_programs_exe, '--vulkan-host', vulkan_host, '--only', 'spirv', '--count', '20'],
  kwargs: spirv_settings,
)
test('spirv-metal', find_program('check_modules.py'), args: glvet_exe, kwargs: spirv_settings)

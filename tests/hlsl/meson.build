python_env = {'PYTHONPATH': meson.project_source_root() / 'tests/driver', 'PYTHONDONTWRITEBYTECODE': '1'}
test('hlsl-conventions', find_program('check_conventions.py'), args: glvet_exe, env: python_env)

route_deps = [
  dependency('spirv', include_type: 'system', required: get_option('tests')),
  dependency('spirv-cross-c-shared', include_type: 'system', required: get_option('tests')),
  cpp.find_library('glslang-default-resource-limits', required: get_option('tests')),
]
foreach dep : route_deps
  if not dep.found()
    subdir_done()
  endif
endforeach

# Debian builds glslang with its HLSL front end, which its headers must be told.
route_exe = executable('hlsl-route', 'route.cpp', dependencies: route_deps, cpp_args: '-DENABLE_HLSL')
foreach name : ['programs', 'lookups', 'blocks']
  test(
    'hlsl-' + name,
    find_program('check_@0@.py'.format(name)),
    args: [glvet_exe, route_exe],
    env: python_env,
    suite: 'driver',
    timeout: 300,
  )
endforeach
test(
  'hlsl-generated',
  generated_programs,
  args: [glvet_exe, print_programs_exe, '--hlsl-route', route_exe, '--only', 'hlsl', '--count', '60'],
  env: driver_env,
  suite: 'driver',
  timeout: 300,
)
foreach name : features['lowered'] ? ['programs', 'lookups', 'blocks'] : []
  test(
    'lowered-' + name,
    find_program('check_@0@.py'.format(name)),
    args: [glvet_exe, 'lowered'],
    env: python_env,
    suite: 'driver',
    timeout: 300,
  )
endforeach
test(
  'hlsl-shadows',
  find_program('check_lookups.py'),
  args: [glvet_exe, route_exe, '--shadows'],
  env: python_env,
  suite: 'driver',
  timeout: 300,
)
test(
  'hlsl-optimized',
  find_program('check_programs.py'),
  args: [glvet_exe, route_exe, '-O'],
  env: python_env,
  suite: 'driver',
  timeout: 300,
)

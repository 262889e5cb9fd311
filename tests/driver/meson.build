test('programs', find_program('run_programs.py'), args: glvet_exe, suite: 'driver', timeout: 300)
foreach name : ['effects', 'fetches', 'builds']
  test(name, find_program('check_@0@.py'.format(name)), args: glvet_exe, suite: 'driver', timeout: 300)
endforeach
test('golden', find_program('golden.py'), args: glvet_exe, suite: 'driver')

driver_env = {'PYTHONPATH': meson.project_source_root() / 'tests/hlsl', 'PYTHONDONTWRITEBYTECODE': '1'}
generated_programs = find_program('generated_programs.py')
test(
  'generated',
  generated_programs,
  args: [glvet_exe, print_programs_exe],
  env: driver_env,
  suite: 'driver',
  timeout: 300,
)
test(
  'ranges',
  find_program('check_ranges.py'),
  args: [glvet_exe, print_programs_exe, add_range_checks_exe],
  env: driver_env,
  suite: 'driver',
  timeout: 300,
)

test('programs', find_program('run_programs.py'), args: glvet_exe, suite: 'driver', timeout: 300)
test('golden', find_program('golden.py'), args: glvet_exe, suite: 'driver')
test(
  'generated',
  find_program('generated_programs.py'),
  args: [glvet_exe, print_programs_exe],
  suite: 'driver',
  timeout: 300,
)

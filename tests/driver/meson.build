test('programs', find_program('run_programs.py'), args: glvet_exe, suite: 'driver', timeout: 300)
test('golden', find_program('golden.py'), args: glvet_exe, suite: 'driver')

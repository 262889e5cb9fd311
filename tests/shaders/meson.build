test('shaders', find_program('check_diagnostics.py'), args: glvet_exe, suite: 'shaders', timeout: 120)

test('shaders', find_program('run.py'), args: glvet_exe, suite: 'shaders', timeout: 120)

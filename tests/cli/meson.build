foreach name : ['batch', 'command', 'files', 'minify', 'format', 'project', 'tree'] + (features['spirv'] ? ['binary'] : [])
  test(
    name,
    find_program('python3'),
    args: ['-B', files(name + '_test.py')],
    env: {'GLVET': glvet_exe.full_path()},
    depends: glvet_exe,
    suite: 'cli',
    timeout: 120,
  )
endforeach

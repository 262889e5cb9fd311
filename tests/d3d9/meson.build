# Without the feature, the test of the rules sees only that bytecode is refused.
foreach name : features['d3d9'] ? ['draw', 'interface', 'rules'] : ['rules']
  test(
    'd3d9-' + name,
    find_program('python3'),
    args: ['-B', files(name + '_test.py')],
    env: {'GLVET': glvet_exe.full_path(), 'PYTHONPATH': meson.project_source_root() / 'tests/driver'},
    depends: glvet_exe,
    suite: 'd3d9',
    timeout: 120,
  )
endforeach

if features['editor']
  test('editor', find_program('python3'), args: ['-B', files('editor_test.py'), glvet_shared], suite: 'api')
endif

angle_test = executable(
  'angle_test',
  'angle_test.cpp',
  dependencies: [catch2_dep, angle_dep],
  override_options: ['optimization=0'],
)
test('angle', angle_test, suite: 'angle')

executable(
  'angle_corpus',
  'angle_corpus.cpp',
  dependencies: [angle_dep, json_dep],
  override_options: ['optimization=0'],
)

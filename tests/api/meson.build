# Against the shared library, so that a function that is not exported fails the link.
api_test = executable(
  'api_test',
  ['api_test.cpp', 'tables_test.cpp'],
  include_directories: public_includes,
  link_with: glvet_shared,
  dependencies: [catch2_dep, dependency('threads')],
  override_options: ['optimization=0'],
)
test('api', api_test, suite: 'api')

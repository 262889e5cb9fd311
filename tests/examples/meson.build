add_languages('c', native: false)

# One takes the shared library and the other the static one, each with the oldest standard that its header allows.
c_example = executable(
  'c-example',
  'example.c',
  include_directories: public_includes,
  link_with: glvet_shared,
  override_options: ['c_std=c99'],
)
cpp_example = executable('cpp-example', 'example.cpp', dependencies: glvet_dep, override_options: ['cpp_std=c++17'])
test('c', c_example, suite: 'examples')
test('cpp', cpp_example, suite: 'examples')

reply_test = executable(
  'reply_test',
  'reply_test.cpp',
  dependencies: [catch2_dep, wire_dep],
  override_options: ['optimization=0'],
)
test('reply', reply_test, suite: 'sandbox')

if not has_sandbox
  subdir_done()
endif

stand_in = executable('stand-in', 'stand_in.cpp', dependencies: worker_dep, cpp_args: core_args)
broker_test = executable(
  'broker_test',
  'broker_test.cpp',
  include_directories: '../../sandbox',
  dependencies: [catch2_dep, glvet_dep, dependency('threads')],
  cpp_args: '-DSTAND_IN="@0@"'.format(stand_in.full_path()),
  override_options: ['optimization=0'],
)
test('broker', broker_test, depends: stand_in, suite: 'sandbox', timeout: 120)

shared_host = executable(
  'host',
  'host.cpp',
  include_directories: public_includes,
  link_with: glvet_shared,
  dependencies: dependency('threads'),
)
test(
  'programs',
  find_program('python3'),
  args: ['-B', files('programs_test.py')],
  env: {
    'GLVET': glvet_exe.full_path(),
    'HOST': shared_host.full_path(),
    'LIBRARY': glvet_shared.full_path(),
    'STAND_IN': stand_in.full_path(),
    'WORKER': worker_exe.full_path(),
  },
  depends: [glvet_exe, shared_host, stand_in, worker_exe],
  suite: 'sandbox',
  timeout: 120,
)

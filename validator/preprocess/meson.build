validator_sources += custom_target(
  'lexer',
  input: 'lexer.re',
  output: 'lexer.cpp',
  command: [find_program('re2c'), '-W', '-Werror', '--bit-vectors', '--no-generation-date', '-o', '@OUTPUT@', '@INPUT@'],
)
validator_sources += files(
  'conditionals.cpp',
  'directive_reader.cpp',
  'directives.cpp',
  'expander.cpp',
  'expression.cpp',
  'macros.cpp',
  'numbers.cpp',
  'preprocessor.cpp',
  'settings.cpp',
  'skipping.cpp',
  'text.cpp',
)

translator_sources += files(
  'divergence.cpp',
  'gradients.cpp',
  'hlsl.cpp',
  'limits.cpp',
  'print_declarations.cpp',
  'signature.cpp',
  'stores.cpp',
)
translator_hot_sources += files('print_calls.cpp', 'print_expressions.cpp')

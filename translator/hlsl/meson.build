translator_sources += files('hlsl.cpp', 'signature.cpp')
translator_hot_sources += files(
  'divergence.cpp',
  'gradients.cpp',
  'limits.cpp',
  'print_calls.cpp',
  'print_declarations.cpp',
  'print_expressions.cpp',
  'stores.cpp',
)

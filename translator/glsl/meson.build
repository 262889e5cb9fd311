translator_sources += files(
  'builtin_calls.cpp',
  'capabilities.cpp',
  'constant_precision.cpp',
  'expression_printer.cpp',
  'fragment_outputs.cpp',
  'function_printer.cpp',
  'global_printer.cpp',
  'glsl.cpp',
  'printer.cpp',
  'sampler_arrays.cpp',
  'stage_qualifiers.cpp',
)

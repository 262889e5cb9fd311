translator_sources += files(
  'block_swizzles.cpp',
  'builtin_calls.cpp',
  'capabilities.cpp',
  'compact_function_printer.cpp',
  'compact_style.cpp',
  'constant_precision.cpp',
  'family.cpp',
  'fragment_outputs.cpp',
  'global_printer.cpp',
  'glsl.cpp',
  'indexed_outputs.cpp',
  'printer.cpp',
  'sample_inputs.cpp',
  'sampler_arrays.cpp',
  'stage_qualifiers.cpp',
  'uniform_qualifiers.cpp',
)
translator_hot_sources += files('expression_printer.cpp', 'function_printer.cpp')

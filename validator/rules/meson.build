validator_sources += files(
  'constant_indices.cpp',
  'endless_loops.cpp',
  'es_limits.cpp',
  'global_initializers.cpp',
  'invariance.cpp',
  'sequence_operands.cpp',
  'stage_locations.cpp',
  'struct_nesting.cpp',
  'struct_renaming.cpp',
  'texel_offsets.cpp',
)
validator_hot_sources += files('call_graph.cpp', 'reserved_names.cpp', 'variable_sizes.cpp')

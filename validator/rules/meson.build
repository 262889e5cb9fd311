validator_sources += files(
  'call_graph.cpp',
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
  'variable_sizes.cpp',
)
validator_hot_sources += files('reserved_names.cpp')

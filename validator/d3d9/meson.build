validator_sources += files(
  'constant_table.cpp',
  'disassembler.cpp',
  'effect_listing.cpp',
  'effect_passes.cpp',
  'effect_reader.cpp',
  'front_end.cpp',
  'helpers.cpp',
  'sequence_rules.cpp',
)
validator_hot_sources += files(
  'arithmetic.cpp',
  'bytecode.cpp',
  'decoder.cpp',
  'flow_rules.cpp',
  'lookups.cpp',
  'machine.cpp',
  'operand_rules.cpp',
  'ports.cpp',
  'routines.cpp',
  'syntax.cpp',
  'uniforms.cpp',
  'values.cpp',
)

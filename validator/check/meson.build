validator_sources += files(
  'builtin_variables.cpp',
  'checker.cpp',
  'constants.cpp',
  'interface_types.cpp',
  'layouts.cpp',
  'structs.cpp',
  'suggestions.cpp',
  'switches.cpp',
)
validator_hot_sources += files(
  'calls.cpp',
  'constructors.cpp',
  'declarations.cpp',
  'expressions.cpp',
  'functions.cpp',
  'lvalues.cpp',
  'operators.cpp',
  'qualifiers.cpp',
  'scopes.cpp',
  'selections.cpp',
  'statements.cpp',
  'type_specifiers.cpp',
)

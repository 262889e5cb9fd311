if features['desktop']
  validator_sources += files(
    'blocks.cpp',
    'conversions.cpp',
    'directives.cpp',
    'finish.cpp',
    'fixed_function.cpp',
    'layouts.cpp',
    'link.cpp',
    'overloads.cpp',
    'pasting.cpp',
    'redeclarations.cpp',
    'rules.cpp',
    'unsized_arrays.cpp',
    'variables.cpp',
    'varyings.cpp',
  )
endif

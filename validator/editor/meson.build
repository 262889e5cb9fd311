if features['editor']
  validator_sources += files(
    'analysis.cpp',
    'builtin_list.cpp',
    'describe.cpp',
    'macro_mentions.cpp',
    'recorder.cpp',
    'recovery.cpp',
    'scope_ends.cpp',
    'symbol_table.cpp',
  )
endif

if features['desktop']
  translator_sources += files(
    'attributes.cpp',
    'clipping.cpp',
    'endless_loops.cpp',
    'lookups.cpp',
    'outputs.cpp',
    'pairing.cpp',
    'port.cpp',
    'refusals.cpp',
    'sequences.cpp',
    'shipping.cpp',
    'spelling.cpp',
    'tree_text.cpp',
  )
endif

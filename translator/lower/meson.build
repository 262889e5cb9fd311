# The GLSL targets use these too, on the statements that a driver gets wrong.
translator_sources += files('sequence_temporaries.cpp', 'switches.cpp')
translator_hot_sources += files('sequence_expressions.cpp', 'sequence_statements.cpp')

if features['lowering']
  translator_sources += files(
    'buffers.cpp',
    'builtins.cpp',
    'constructors.cpp',
    'entry.cpp',
    'equality.cpp',
    'lookups.cpp',
    'lowering.cpp',
    'sampling.cpp',
    'textures.cpp',
    'varyings.cpp',
  )
  translator_hot_sources += files('helper.cpp', 'samplers.cpp', 'survey.cpp', 'uniforms.cpp')
endif
if features['lowered']
  translator_sources += files('as_glsl.cpp')
endif

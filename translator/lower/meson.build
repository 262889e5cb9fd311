# The GLSL targets use these too, on the statements that a driver gets wrong.
translator_sources += files('sequence_temporaries.cpp', 'switches.cpp')
translator_hot_sources += files('sequence_expressions.cpp', 'sequence_statements.cpp')

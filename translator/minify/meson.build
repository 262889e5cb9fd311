translator_sources += files(
  'code.cpp',
  'literals.cpp',
  'minify.cpp',
  'precisions.cpp',
  'short_names.cpp',
  'statements.cpp',
)

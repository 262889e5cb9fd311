translator_sources += files(
  'census.cpp',
  'link_names.cpp',
  'minify.cpp',
  'precisions.cpp',
  'restore_exits.cpp',
  'restructure.cpp',
  'share_constants.cpp',
  'ship.cpp',
  'short_names.cpp',
  'variants.cpp',
)

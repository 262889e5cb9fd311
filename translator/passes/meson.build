translator_sources += files('around_main.cpp', 'builder.cpp', 'zero.cpp')

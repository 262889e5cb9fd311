translator_sources += files('builder.cpp')

translator_sources += files('namer.cpp', 'text_buffer.cpp')

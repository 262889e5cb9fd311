translator_hot_sources += files('namer.cpp', 'text_buffer.cpp', 'tree_printer.cpp', 'tree_tags.cpp')

translator_sources += files()

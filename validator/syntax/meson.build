validator_sources += files()

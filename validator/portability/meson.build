validator_sources += files('domains.cpp', 'missing_returns.cpp', 'portability.cpp', 'unset_reads.cpp')

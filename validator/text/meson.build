validator_sources += files('tree_claims.cpp', 'tree_reader.cpp', 'tree_tokens.cpp')

verifier_sources += files('verify.cpp', 'verify_lowering.cpp', 'verify_safety.cpp', 'verify_zeroing.cpp')

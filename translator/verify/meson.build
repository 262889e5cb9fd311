verifier_sources += files('temporaries.cpp', 'verify.cpp', 'verify_lowering.cpp', 'verify_reads.cpp', 'verify_safety.cpp', 'verify_zeroing.cpp')

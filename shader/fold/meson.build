shader_sources += files('componentwise.cpp', 'constructors.cpp', 'functions.cpp', 'operators.cpp', 'packing.cpp')

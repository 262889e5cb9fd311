project('user', 'c', 'cpp', default_options: ['cpp_std=c++17'])
executable('sandboxed', 'sandboxed.c', dependencies: dependency('glvet'), install: true)
executable('angle', 'angle.cpp', dependencies: dependency('glvet-angle'))

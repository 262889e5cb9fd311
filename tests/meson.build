subdir('unit')
subdir('shaders')
subdir('passes')
subdir('api')
subdir('limits')
subdir('cli')
subdir('angle')
subdir('editor')
subdir('examples')
subdir('install')
subdir('driver')
subdir('hlsl')
if features['spirv']
  subdir('spirv')
endif
subdir('wgsl')
subdir('sandbox')
subdir('d3d9')
if features['desktop']
  subdir('desktop')
endif

subdir('unit')
subdir('passes')

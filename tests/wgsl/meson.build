# Deno's WebGPU compiles with naga, so these try another compiler than Chromium's. `./dev test` installs it.
deno = find_program('deno', dirs: meson.project_build_root() / 'deno/node_modules/.bin', required: false)
if not features['wgsl'] or not deno.found()
  subdir_done()
endif

wgsl_env = environment({'GLVET': glvet_exe.full_path(), 'DENO': deno.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'})
foreach folder : ['driver', 'hlsl', 'd3d9', 'wgsl']
  wgsl_env.append('PYTHONPATH', meson.project_source_root() / 'tests' / folder)
endforeach
wgsl_settings = {'env': wgsl_env, 'depends': glvet_exe, 'suite': 'wgsl', 'timeout': 300}

test('wgsl', find_program('python3'), args: files('wgsl_test.py'), kwargs: wgsl_settings)
foreach name : ['programs', 'lookups', 'blocks']
  test('wgsl-' + name, find_program('../hlsl/check_@0@.py'.format(name)), args: [glvet_exe, deno.full_path()], kwargs: wgsl_settings)
endforeach
test('wgsl-shadows', find_program('../hlsl/check_lookups.py'), args: [glvet_exe, deno.full_path(), '--shadows'], kwargs: wgsl_settings)
# Seed 26 crashes lavapipe 22.3: see docs/spirv.md.
test(
  'wgsl-generated',
  generated_programs,
  args: [glvet_exe, print_programs_exe, '--deno', deno.full_path(), '--only', 'wgsl', '--count', '25'],
  kwargs: wgsl_settings,
)

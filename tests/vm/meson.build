# The VM needs only libc. GLib is here for its test framework.
foreach name : ['collections', 'numbers', 'verifier']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [vm, glib[0]])
  test(name, program, suite: 'vm', protocol: 'tap', timeout: 120)
endforeach

sample_code = custom_target('sample.rnb', input: 'sample.flow', output: 'sample.rnb', build_by_default: false,
  command: [cli, 'build', '@INPUT@', '-o', '@OUTPUT@'])
test('stored-form', executable('test-stored-form', 'test-stored-form.c', dependencies: [vm, glib[0]]),
  env: {'RUNNEL_SAMPLE': sample_code.full_path()}, depends: sample_code, suite: 'vm', protocol: 'tap', timeout: 120)

# Building the example here too holds it to the project's warnings and lint.
executable('embed', meson.project_source_root() / 'vm/example/embed.c', dependencies: vm)
sanitizers = get_option('b_sanitize') == 'none' ? [] : ['-fsanitize=' + get_option('b_sanitize')]
test('embed', find_program('test-embed.py'), args: [meson.project_build_root(), cc.cmd_array(), sanitizers],
  env: cli_environment, depends: [cli, vm_library], suite: 'vm', timeout: 120)

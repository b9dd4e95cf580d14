editor_fixture = declare_dependency(
  link_with: static_library('editor-fixture', 'fixture.c', dependencies: support),
  dependencies: support,
)
foreach name : ['brains', 'collapse', 'commands', 'draw', 'history', 'rename', 'templates', 'view']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: name == 'view' ? view : editor_fixture)
  test(name, program, suite: 'editor', protocol: 'tap', timeout: 120)
endforeach
test('merge', find_program('test-merge.py'), args: cli, suite: 'editor', timeout: 120)
executable('bench-canvas', 'bench-canvas.c', dependencies: editor_fixture, kwargs: bench)

desk = declare_dependency(
  link_with: static_library('desk', 'desk.c', dependencies: support),
  dependencies: support,
)
foreach name : ['assets', 'borrowing', 'moving', 'safety']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: name == 'assets' ? [desk, ui] : desk)
  test(name, program, env: corpus, suite: 'library', protocol: 'tap', timeout: 120)
endforeach

drag_source = executable('drag-source', 'drag-source.c', dependencies: gtk)
test('window', on_desktop, args: [files('test-window.py'), editor, cli, drag_source],
  suite: 'library', protocol: 'tap', timeout: 900, priority: 10)
executable('bench-editor', 'bench-editor.c', dependencies: [support, ui], kwargs: bench)

test('traps', executable('test-traps', 'test-traps.c', dependencies: [support, ui]), suite: 'debugger-window',
  protocol: 'tap')
test('window', on_desktop, args: [files('test-window.py'), editor, cli], suite: ['gui', 'debugger-window'],
  protocol: 'tap', timeout: 900, priority: 10)
executable('bench-play', 'bench-play.c', dependencies: ui, kwargs: bench)

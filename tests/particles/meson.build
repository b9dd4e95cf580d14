program = executable('test-particles', 'test-particles.c', 'test-editing.c', '../sound/tones.c', dependencies: [play, editor_fixture])
test('particles', program, suite: 'runtime', protocol: 'tap', timeout: 120)
recorded_tests += program
executable('bench-particles', 'bench-particles.c', dependencies: play, kwargs: bench)

test('particles-window', on_desktop, args: [files('test-window.py'), editor, cli], suite: 'gui',
  protocol: 'tap', timeout: 900, priority: 10)

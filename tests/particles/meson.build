program = executable('test-particles', 'test-particles.c', 'test-editing.c', '../sound/tones.c', link_with: play,
  dependencies: [graph, runtime, editor_fixture])
test('particles', program, suite: 'runtime', protocol: 'tap', timeout: 120)
recorded_tests += program
executable('bench-particles', 'bench-particles.c', link_with: play, dependencies: [graph, runtime])

test('particles-window', find_program('../gui/on-desktop'), args: [files('test-window.py'), editor, cli], suite: 'gui',
  protocol: 'tap', timeout: 900, priority: 10)

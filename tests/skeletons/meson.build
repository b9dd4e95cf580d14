program = executable('test-skeletons', 'test-skeletons.c', dependencies: play)
test('skeletons', program, env: corpus, suite: 'skeletons', protocol: 'tap', timeout: 120)
recorded_tests += program

test('bones-window', on_desktop, args: [files('test-window.py'), editor, cli], suite: 'gui',
  protocol: 'tap', timeout: 300, priority: 10)

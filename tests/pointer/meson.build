program = executable('test-pointer', 'test-pointer.c', dependencies: play)
test('pointer', program, suite: 'runtime', protocol: 'tap', timeout: 120)
recorded_tests += program

test('field-paths', executable('test-field-paths', 'test-field-paths.c', dependencies: editor_fixture), suite: 'editor',
  protocol: 'tap', timeout: 120)

test('pointer-window', on_desktop, args: [files('test-window.py'), editor, cli], suite: 'gui',
  protocol: 'tap', timeout: 900, priority: 10)

program = executable('test-pointer', 'test-pointer.c', link_with: play, dependencies: [graph, runtime])
test('pointer', program, suite: 'runtime', protocol: 'tap', timeout: 120)
recorded_tests += program

test('field-paths', executable('test-field-paths', 'test-field-paths.c', dependencies: editor_fixture), suite: 'editor',
  protocol: 'tap', timeout: 120)

test('pointer-window', find_program('../gui/on-desktop'), args: [files('test-window.py'), editor, cli], suite: 'gui',
  protocol: 'tap', timeout: 900, priority: 10)

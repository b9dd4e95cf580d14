program = executable('test-interface', 'test-interface.c', dependencies: play)
test('interface', program, suite: 'interface', protocol: 'tap', timeout: 120)
recorded_tests += program

test('interface-window', on_desktop, args: [files('test-window.py'), editor, cli], depends: true_bounds, suite: 'gui',
  protocol: 'tap', timeout: 900, priority: 10)

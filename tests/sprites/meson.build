program = executable('test-sprites', 'test-sprites.c', 'test-controllers.c', 'test-frames.c', 'test-looks.c', 'test-order.c',
  'test-sheets.c', '../library/desk.c', '../sound/tones.c', dependencies: play)
test('sprites', program, suite: 'sprites', protocol: 'tap', timeout: 120)
recorded_tests += program

test('sheet-window', on_desktop, args: [files('test-window.py'), editor, cli], suite: 'gui',
  protocol: 'tap', timeout: 300, priority: 10)

executable('bench-sprites', 'bench-sprites.c', dependencies: play, kwargs: bench)

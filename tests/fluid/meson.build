program = executable('test-fluid', 'tank.c', 'test-fluid.c', 'test-look.c', dependencies: play)
test('fluid', program, suite: 'runtime', protocol: 'tap', timeout: 180)
recorded_tests += program
executable('bench-fluid', 'bench-fluid.c', 'tank.c', dependencies: play, kwargs: bench)

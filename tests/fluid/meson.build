program = executable('test-fluid', 'tank.c', 'test-fluid.c', 'test-look.c', link_with: play, dependencies: [graph, runtime])
test('fluid', program, suite: 'runtime', protocol: 'tap', timeout: 180)
recorded_tests += program
executable('bench-fluid', 'bench-fluid.c', 'tank.c', link_with: play, dependencies: [graph, runtime])

program = executable('test-soft', 'test-soft.c', 'test-skin.c', 'scenes.c', dependencies: play)
test('soft', program, suite: 'runtime', protocol: 'tap', timeout: 120)
recorded_tests += program
executable('bench-soft', 'bench-soft.c', 'scenes.c', dependencies: play, kwargs: bench)

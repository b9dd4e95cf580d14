executable('bench-levels', 'bench-levels.c', '../tiles/frames.c', dependencies: play, kwargs: bench)

program = executable('test-levels', 'test-levels.c', dependencies: play)
test('levels', program, env: corpus, suite: 'levels', protocol: 'tap', timeout: 120)
recorded_tests += program

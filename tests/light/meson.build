program = executable('test-light', 'test-light.c', dependencies: play)
test('light', program, suite: 'runtime', protocol: 'tap', timeout: 120)
recorded_tests += program
test('raster', executable('test-raster', 'test-raster.c', dependencies: play),
  suite: 'runtime', protocol: 'tap', timeout: 120)
executable('bench-render', 'bench-render.c', dependencies: play, kwargs: bench)

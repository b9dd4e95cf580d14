program = executable('test-light', 'test-light.c', link_with: play, dependencies: [graph, runtime])
test('light', program, suite: 'runtime', protocol: 'tap', timeout: 120)
recorded_tests += program
test('raster', executable('test-raster', 'test-raster.c', link_with: play, dependencies: [graph, runtime]),
  suite: 'runtime', protocol: 'tap', timeout: 120)
executable('bench-render', 'bench-render.c', link_with: play, dependencies: [graph, runtime])

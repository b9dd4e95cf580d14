foreach name : ['grips', 'outline']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: play)
  test('physics-' + name, program, suite: 'runtime', protocol: 'tap', timeout: 120)
endforeach
executable('bench-physics', 'bench-physics.c', 'bare-box2d.cpp', dependencies: play, kwargs: bench)

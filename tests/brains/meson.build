foreach name : ['navigation', 'thoughts']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: play)
  test(name, program, suite: 'brains', protocol: 'tap', timeout: 120)
endforeach
test('random-brains', find_program('test-random-brains.py'), args: cli, suite: 'brains', timeout: 120)
executable('bench-brains', 'bench-brains.c', dependencies: play, kwargs: bench)

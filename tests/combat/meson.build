foreach name : ['brawl', 'looks']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: play)
  test('combat-' + name, program, suite: 'runtime', protocol: 'tap', timeout: 120)
  if name == 'looks'
    recorded_tests += program
  endif
endforeach
executable('bench-combat', 'bench-combat.c', dependencies: play, kwargs: bench)

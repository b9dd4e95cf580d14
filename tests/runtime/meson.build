play = static_library('play', 'awkward.c', 'pictures.c', 'play.c', dependencies: [graph, runtime])
# These check effects that a case cannot print, so tests/catalog counts what they exercise too.
recorded_tests = []
foreach name : ['bad-input', 'cameras', 'determinism', 'host', 'hostile', 'loading', 'memory', 'render', 'tiles']
  program = executable('test-' + name, 'test-' + name + '.c', link_with: play, dependencies: [graph, runtime])
  test(name, program, suite: 'runtime', protocol: 'tap', timeout: 120)
  if name in ['cameras', 'host', 'render', 'tiles']
    recorded_tests += program
  endif
endforeach

play = declare_dependency(
  link_with: static_library('play', 'awkward.c', 'pictures.c', 'play.c', dependencies: support),
  dependencies: support,
)
# These check effects that a case cannot print, so tests/catalog counts what they exercise too.
recorded_tests = []
foreach name : ['bad-input', 'cameras', 'determinism', 'host', 'hostile', 'loading', 'memory', 'render', 'tiles']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: play)
  # The longest keeps a core busy while the first window tests wait.
  test(name, program, suite: 'runtime', protocol: 'tap', timeout: 120, priority: name == 'bad-input' ? 20 : 0)
  if name in ['cameras', 'host', 'render', 'tiles']
    recorded_tests += program
  endif
endforeach

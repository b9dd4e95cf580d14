lone = declare_dependency(link_with: static_library('lone', 'lone.c', dependencies: support), dependencies: support)

program = executable('test-random-graphs', 'test-random-graphs.c', 'random-graph.c', 'walker.c', 'walker-values.c',
  dependencies: lone)
test('random-graphs', program, suite: 'flow', protocol: 'tap', timeout: 200)

foreach name : ['convert', 'limits']
  test('flow-' + name, find_program('test-' + name + '.py'), env: cli_environment, depends: cli, suite: 'flow',
    protocol: 'tap', timeout: 200)
endforeach

lone_library = static_library('lone', 'lone.c', dependencies: [graph, runtime])
lone = declare_dependency(link_with: lone_library, dependencies: [graph, runtime])

programs = {
  'random-graphs': ['random-graph.c', 'walker.c', 'walker-values.c'],
}
foreach name, helpers : programs
  program = executable('test-' + name, 'test-' + name + '.c', helpers, dependencies: lone)
  test(name, program, suite: 'flow', protocol: 'tap', timeout: 200)
endforeach

foreach name : ['convert', 'limits']
  test('flow-' + name, find_program('test-' + name + '.py'), env: cli_environment, depends: cli, suite: 'flow',
    protocol: 'tap', timeout: 200)
endforeach

lone = declare_dependency(link_with: static_library('lone', 'lone.c', dependencies: support), dependencies: support)

program = executable('test-random-graphs', 'test-random-graphs.c', 'random-graph.c', 'walker.c', 'walker-values.c',
  dependencies: lone)
test('random-graphs', program, suite: 'flow', protocol: 'tap', timeout: 200)

# Each case starts the program four times, which is slow under the sanitizers.
foreach name, args : {'convert': get_option('b_sanitize') == 'none' ? [] : ['--third'], 'limits': []}
  test('flow-' + name, find_program('test-' + name + '.py'), args: args, env: cli_environment, depends: cli,
    suite: 'flow', protocol: 'tap', timeout: 200)
endforeach

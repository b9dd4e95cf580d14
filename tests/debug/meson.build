lab = static_library('lab', 'lab.c', dependencies: [graph, runtime])
foreach name : ['edits', 'history', 'inquiries', 'rebuilder', 'stops', 'watching']
  program = executable('test-' + name, 'test-' + name + '.c', link_with: lab, dependencies: [graph, runtime])
  test(name, program, suite: 'debug', protocol: 'tap', timeout: 120)
endforeach
executable('bench-debugger', 'bench-debugger.c', link_with: lab, dependencies: [graph, runtime])
test('builds-agree', find_program('test-builds-agree.py'), args: cli, suite: 'debug', timeout: 120)

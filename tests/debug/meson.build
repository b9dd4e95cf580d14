lab = declare_dependency(
  link_with: static_library('lab', 'lab.c', dependencies: support),
  dependencies: support,
)
foreach name : ['edits', 'history', 'inquiries', 'rebuilder', 'stops', 'watching']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: lab)
  test(name, program, suite: 'debug', protocol: 'tap', timeout: 120)
endforeach
executable('bench-debugger', 'bench-debugger.c', dependencies: lab, kwargs: bench)
test('builds-agree', find_program('test-builds-agree.py'), args: cli, suite: 'debug', timeout: 120)

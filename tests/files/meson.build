programs = {
  'graph-json': graph,
  'json': schema,
  'library': flow_library,
  'literal': schema,
  'package': schema,
  'project': support,
}
foreach name, dependencies : programs
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: dependencies)
  test(name, program, suite: 'files', protocol: 'tap')
endforeach

test('cli', find_program('test-cli.py'), env: cli_environment, depends: cli, suite: 'files', protocol: 'tap',
  timeout: 120)

test('formats', find_program('test-formats.py'), env: cli_environment, depends: cli, suite: 'compatibility',
  protocol: 'tap', timeout: 120)
test('names', find_program('test-names.py'), env: cli_environment, depends: [cli, player], suite: 'compatibility',
  protocol: 'tap', timeout: 120)

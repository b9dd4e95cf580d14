test('formats', find_program('test-formats.py'), env: cli_environment, depends: cli, suite: 'compatibility',
  protocol: 'tap', timeout: 120)

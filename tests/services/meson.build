foreach name : ['save-file', 'scene-flow', 'sheets']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: play)
  test(name, program, suite: 'services', protocol: 'tap')
endforeach
test('user-data', find_program('test-user-data.py'), env: cli_environment, depends: cli, suite: 'services',
  protocol: 'tap')
test('window', on_desktop, args: [files('test-window.py'), editor, cli], env: cli_environment,
  depends: [player, true_bounds], suite: 'services', protocol: 'tap', timeout: 300, priority: 10)

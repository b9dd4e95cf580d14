rig = declare_dependency(
  link_with: static_library('rig', 'rig.c', dependencies: support),
  dependencies: support,
)
foreach name : ['coverage', 'replays', 'scope', 'transcripts']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: rig)
  test(name, program, env: cli_environment, depends: cli, suite: 'playtests', protocol: 'tap', timeout: 120)
endforeach

test('cli', find_program('test-cli.py'), env: cli_environment, depends: cli, suite: 'playtests', protocol: 'tap',
  timeout: 120)
test('window', on_desktop, args: [files('test-window.py'), editor, cli], suite: 'playtests',
  protocol: 'tap', timeout: 900, priority: 10)

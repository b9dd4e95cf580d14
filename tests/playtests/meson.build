rig = static_library('rig', 'rig.c', dependencies: [graph, runtime])
foreach name : ['coverage', 'replays', 'scope', 'transcripts']
  program = executable('test-' + name, 'test-' + name + '.c', link_with: rig, dependencies: [graph, runtime])
  test(name, program, env: cli_environment, depends: cli, suite: 'playtests', protocol: 'tap', timeout: 120)
endforeach

test('cli', find_program('test-cli.py'), env: cli_environment, depends: cli, suite: 'playtests', protocol: 'tap',
  timeout: 120)
test('window', find_program('../gui/on-desktop'), args: [files('test-window.py'), editor, cli], suite: 'playtests',
  protocol: 'tap', timeout: 900, priority: 10)

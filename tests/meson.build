cli_environment = {'RUNNEL_CLI': cli.full_path()}

foreach part : ['vm', 'flow', 'fuzz', 'bench', 'files', 'runtime', 'physics', 'brains', 'debug', 'editor', 'scenes', 'tiles', 'library', 'playtests', 'gui', 'debugger-window', 'ship',
  'combat', 'fluid', 'help', 'imports', 'interface', 'layers', 'levels', 'light', 'network', 'particles', 'pointer', 'services', 'skeletons', 'soft', 'sound', 'sprites', 'compatibility', 'catalog']
  subdir(part)
endforeach

# The runner finds the cases itself, so a new one needs no line here.
test('cases', find_program('cases/run'), env: cli_environment, depends: cli, suite: 'cases', protocol: 'tap',
  timeout: 300)

cli_environment = {'RUNNEL_CLI': cli.full_path()}
on_desktop = find_program('gui/on-desktop')
# Other tools' real files, which are no part of the project. The tests of them skip where there are none.
corpus = {'RUNNEL_CORPUS': meson.project_source_root() / '..' / 'shared' / 'corpus'}
# Nothing times a sanitized benchmark.
bench = {'build_by_default': get_option('b_sanitize') == 'none'}

parts = [
  'support', 'vm', 'flow', 'fuzz', 'bench', 'files', 'runtime', 'physics', 'brains', 'debug', 'editor', 'scenes', 'tiles',
  'library', 'playtests', 'gui', 'debugger-window', 'ship', 'combat', 'fluid', 'help', 'imports', 'interface', 'levels',
  'light', 'network', 'particles', 'pointer', 'services', 'skeletons', 'soft', 'sound', 'sprites', 'compatibility',
  'layers', 'catalog',
]
foreach part : parts
  subdir(part)
endforeach

# The runner finds the cases itself, so a new one needs no line here.
test('cases', find_program('cases/run'), env: cli_environment, depends: cli, suite: 'cases', protocol: 'tap',
  timeout: 300)

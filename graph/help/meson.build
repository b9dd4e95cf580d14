help_folder = meson.project_source_root() / 'data' / 'help'
graph_sources += import('gnome').compile_resources('help-resources', help_folder / 'help.gresource.xml',
  source_dir: help_folder, c_name: 'rn_help')

graph_sources += files('book.c', 'derive.c', 'example.c', 'page.c', 'samples.c', 'stage.c', 'topics.c')

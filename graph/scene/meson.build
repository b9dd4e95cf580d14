preset_folder = meson.project_source_root() / 'data' / 'presets'
graph_sources += import('gnome').compile_resources('preset-resources', preset_folder / 'presets.gresource.xml',
  source_dir: preset_folder, c_name: 'rn_preset')

graph_sources += files('assets.c', 'extent.c', 'figure.c', 'grips.c', 'pose.c', 'presets.c', 'references.c',
  'tree.c', 'values.c')

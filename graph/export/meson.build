graph_sources += files('bundle.c', 'desktop.c', 'export.c', 'icon.c', 'needs.c', 'payload.c', 'player.c',
  'publication.c', 'store.c', 'strip.c')
graph_sources += import('gnome').compile_resources('export-resources', 'export.gresource.xml', source_dir: ['.', '../..'],
  c_name: 'rn_export')

template_folder = meson.project_source_root() / 'data' / 'templates'
graph_sources += import('gnome').compile_resources('template-resources', template_folder / 'templates.gresource.xml',
  source_dir: template_folder, c_name: 'rn_template')

graph_sources += files(
  'assets.c',
  'composition-json.c',
  'composition.c',
  'document.c',
  'file-types.c',
  'languages.c',
  'listing.c',
  'playtests.c',
  'project.c',
  'rescan.c',
  'scan.c',
  'scene-json.c',
  'settings.c',
  'snapshot.c',
  'sprite-sheets.c',
  'summary.c',
  'template.c',
  'unreached.c',
)

ui_sources += files('composition-page.c', 'declaration-page.c', 'events.c', 'fields.c', 'fitting.c', 'inspector.c',
  'instance.c', 'live.c', 'node-page.c', 'object-page.c', 'part-page.c', 'presets.c', 'scene-page.c')

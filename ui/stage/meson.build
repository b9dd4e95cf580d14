ui_sources += files('adding.c', 'backing.c', 'commands.c', 'marks.c', 'menu.c', 'painter.c', 'painter-strokes.c',
  'palette.c', 'pointer.c', 'scenery.c', 'scenery-painting.c', 'scenery-picking.c', 'scenery-trial.c', 'stage.c',
  'tile-tracing.c', 'tracing.c')

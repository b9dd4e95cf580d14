graph_sources += files('arrow.c', 'box.c', 'diagram.c', 'flow-diagram.c', 'geometry.c', 'glyph.c', 'lettering.c',
  'painter.c', 'signs.c', 'sketch.c', 'theme.c')

graph_sources += files('arrow.c', 'box.c', 'diagram.c', 'flow-diagram.c', 'geometry.c', 'glyph.c', 'lettering.c', 'page.c', 'page-diagram.c', 'painter.c', 'picture.c',
  'sketch.c', 'signs.c', 'theme.c')

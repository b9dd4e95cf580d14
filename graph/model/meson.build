graph_sources += files(
  'arena.c',
  'brain.c',
  'graph.c',
)

runtime_sources += files(
  'box-grid.c',
  'cell-walls.c',
  'grids.c',
  'hull.c',
  'paths.c',
  'solid-search.c',
  'solids.c',
  'sweeper.c',
  'tween.c',
)

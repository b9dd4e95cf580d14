graph_sources += files(
  'ldtk-entities.c',
  'ldtk.c',
  'pictures.c',
  'tiled-cells.c',
  'tiled-images.c',
  'tiled-objects.c',
  'tiled-tilesets.c',
  'tiled.c',
  'tmx.c',
  'writer.c',
)

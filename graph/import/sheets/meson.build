graph_sources += files(
  'aseprite-paint.c',
  'aseprite-read.c',
  'aseprite.c',
  'atlas-picture.c',
  'atlas.c',
  'frame-lists.c',
  'marks.c',
  'numbered.c',
  'packed.c',
)

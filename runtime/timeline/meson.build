runtime_sources += files(
  'animation.c',
  'poser.c',
  'service.c',
)

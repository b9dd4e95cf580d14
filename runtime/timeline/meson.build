runtime_sources += files(
  'animation.c',
  'rig.c',
  'service.c',
)

runtime_sources += files(
  'effect.c',
  'service.c',
  'swarm-drawing.c',
  'swarm.c',
)

runtime_sources += files(
  'effect.c',
  'service.c',
  'swarm.c',
)

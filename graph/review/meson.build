graph_sources += files(
  'cast.c',
  'clean-composition.c',
  'clean-scene.c',
  'clean-settings.c',
  'clean.c',
  'project-scope.c',
  'review.c',
)

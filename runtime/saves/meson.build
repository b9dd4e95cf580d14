runtime_sources += files(
  'save-file.c',
  'saved-values.c',
  'saves.c',
)

runtime_sources += files(
  'element.c',
  'focus.c',
  'layout.c',
  'look.c',
  'pointing.c',
  'settings.c',
)

runtime_sources += files(
  'element.c',
  'focus.c',
  'interface.c',
  'layout.c',
  'locale.c',
  'look.c',
  'pointing.c',
  'settings.c',
)

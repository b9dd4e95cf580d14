runtime_sources += files(
  'bindings.c',
  'cues.c',
  'devices.c',
  'players.c',
  'window.c',
)

# A library apart, so that only the programs with a window depend on libmanette.
manette = dependency('manette-0.2', required: get_option('gamepads'))
gamepads = declare_dependency(
  link_with: static_library('runnel-gamepads', manette.found() ? 'gamepads.c' : 'gamepads-none.c',
    dependencies: [schema, manette]),
)

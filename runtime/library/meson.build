# A library of its own, so that programs without a world can use it.
library_sources = files(
  'angle.c',
  'color.c',
  'easing.c',
  'grid.c',
  'list.c',
  'map.c',
  'math.c',
  'noise.c',
  'order.c',
  'ramp.c',
  'text.c',
  'vector.c',
)
flow_library = declare_dependency(
  link_with: static_library('runnel-library', library_sources, dependencies: schema, c_args: compact),
  dependencies: schema,
)

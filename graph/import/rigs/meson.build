graph_sources += files(
  'draft.c',
  'dragonbones-animations.c',
  'dragonbones-skins.c',
  'dragonbones.c',
  'pictures.c',
  'spine-animations.c',
  'spine-atlas.c',
  'spine.c',
)

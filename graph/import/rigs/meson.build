graph_sources += files('draft.c', 'dragonbones.c', 'dragonbones-animations.c', 'dragonbones-skins.c', 'loose.c',
  'pictures.c', 'spine.c', 'spine-animations.c', 'spine-atlas.c')

runtime_sources += files('colliders.c', 'drawing.c', 'layout.c')

runtime_sources += files('edges.c', 'grid.c', 'map.c', 'mesh-edges.c', 'mesh.c', 'pieces.c', 'rows.c', 'steps.c')

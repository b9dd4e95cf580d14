graph_sources += files('frames.c', 'layout.c', 'machine.c', 'tree.c', 'whole.c')

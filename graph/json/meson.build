graph_sources += files('graph-json.c', 'outline.c')

graph_sources += files('entries.c', 'fields.c', 'following.c', 'objects.c', 'placing.c', 'prefabs.c', 'rules.c', 'tiles.c')

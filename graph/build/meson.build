graph_sources += files('build.c', 'console.c', 'digest.c', 'playtest.c')

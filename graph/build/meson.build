graph_sources += files('build.c', 'cache.c', 'console.c', 'digest.c', 'playtest.c', 'rebuilder.c')

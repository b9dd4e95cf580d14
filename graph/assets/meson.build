graph_sources += files('png.c', 'synth.c')

graph_sources += files('synth.c')

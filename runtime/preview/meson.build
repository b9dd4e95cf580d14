runtime_sources += files('preview.c')

runtime_sources += files('vet.c')

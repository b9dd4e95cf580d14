ui_sources += files('expectations.c', 'keeping.c', 'playtests.c', 'running.c')

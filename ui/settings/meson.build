ui_sources += files('settings.c', 'tables.c')

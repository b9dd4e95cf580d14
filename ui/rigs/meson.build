ui_sources += files('bones-window.c', 'queries.c')

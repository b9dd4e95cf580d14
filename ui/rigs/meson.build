ui_sources += files('bones-window.c')

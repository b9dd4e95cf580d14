ui_sources += files('example-view.c', 'help-window.c')

ui_sources += files('checking.c', 'panel.c', 'selection.c', 'workspace.c')

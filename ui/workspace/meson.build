ui_sources += files('building.c', 'checking.c', 'panel.c', 'selection.c', 'workspace.c')
subdir('play')

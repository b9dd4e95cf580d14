ui_sources += files('commands.c', 'crumbs.c', 'live.c', 'machine-tools.c', 'palette.c', 'tree-tools.c')

ui_sources += files('console.c', 'problems.c', 'variables.c')

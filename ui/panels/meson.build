ui_sources += files('console.c', 'problem-row.c', 'problems.c', 'variables.c')

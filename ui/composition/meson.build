ui_sources += files('dope-sheet.c', 'effect-page.c', 'effect-preview.c', 'posing.c', 'timeline-page.c')

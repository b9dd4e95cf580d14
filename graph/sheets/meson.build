graph_sources += files('cells.c', 'rows.c', 'sheet.c', 'translations.c')

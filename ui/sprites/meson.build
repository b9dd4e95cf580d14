ui_sources += files('editor.c', 'form.c', 'preview.c', 'queries.c', 'sheet-view.c')

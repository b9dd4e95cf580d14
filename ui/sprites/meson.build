ui_sources += files('editor.c', 'form.c', 'preview.c', 'sheet-view.c')

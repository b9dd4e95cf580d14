ui_sources += files('dialogs.c', 'drag.c', 'job.c', 'list.c', 'name-dialog.c', 'navigator.c', 'picker.c', 'progress.c',
  'row.c', 'widgets.c', 'workarounds.c')

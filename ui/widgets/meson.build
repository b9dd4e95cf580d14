ui_sources += files('dialogs.c', 'drag.c', 'filter.c', 'job.c', 'list.c', 'lull.c', 'name-dialog.c', 'navigator.c',
  'picker.c', 'progress.c', 'row.c', 'widgets.c', 'workarounds.c')

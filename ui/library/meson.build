ui_sources += files('audition.c', 'commands.c', 'file-row.c', 'import.c', 'intake.c', 'library.c', 'making.c',
  'sound-maker.c', 'thumbnails.c', 'tree.c')

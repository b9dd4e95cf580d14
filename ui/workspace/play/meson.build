ui_sources += files('actions.c', 'guests.c', 'live-edit.c', 'looking.c', 'past.c', 'play.c', 'seats.c', 'stepping.c',
  'timing.c', 'traps.c', 'words.c')

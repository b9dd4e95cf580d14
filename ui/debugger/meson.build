ui_sources += files('actions.c', 'answer.c', 'banner.c', 'breakpoint-dialog.c', 'frame-chart.c', 'guests.c',
  'live-edit.c', 'looking.c', 'past.c', 'play.c', 'profiler.c', 'run-panel.c', 'seats.c', 'stepping.c', 'timeline.c',
  'timing.c', 'track.c', 'traps.c', 'watch-bar.c', 'words.c')

ui_sources += files('answer.c', 'banner.c', 'breakpoint-dialog.c', 'frame-chart.c', 'profiler.c', 'run-panel.c',
  'timeline.c', 'track.c', 'watch-bar.c')

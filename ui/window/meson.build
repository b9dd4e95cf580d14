ui_sources += files('application.c', 'building.c', 'draft-keeper.c', 'editing.c', 'help.c', 'layout.c', 'new-graph.c',
  'new-project.c', 'opening.c', 'play.c', 'playtests-link.c', 'save-data.c', 'saving.c', 'search.c', 'watcher.c',
  'welcome.c', 'window.c')

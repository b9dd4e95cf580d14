ui_sources += files('application.c', 'building.c', 'draft-keeper.c', 'editing.c', 'help.c', 'layout.c', 'new-project.c',
  'opening.c', 'play.c', 'save-data.c', 'saving.c', 'search.c', 'watcher.c', 'welcome.c', 'window.c')

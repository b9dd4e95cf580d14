graph_sources += files('borrow.c', 'buses.c', 'code-mentions.c', 'draft.c', 'file-change.c', 'homes.c', 'mentions.c',
  'move.c', 'presence.c', 'reload.c', 'relocation.c', 'settings.c', 'sprite-sheets.c')

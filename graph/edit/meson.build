graph_sources += files('assist.c', 'border.c', 'branches.c', 'change.c', 'collapse.c', 'compare.c',
  'composition.c', 'declarations.c',
  'expand.c', 'fixes.c', 'fragment.c', 'gather.c', 'history.c', 'locals.c', 'match.c', 'nodes.c', 'parts.c',
  'playtest.c', 'ranking.c', 'reads.c', 'reference.c', 'rename.c', 'retext.c', 'starters.c', 'states.c', 'words.c')
subdir('scene')
subdir('files')

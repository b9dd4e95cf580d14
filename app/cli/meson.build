cli_sources = files('build.c', 'catalog.c', 'catalog-json.c', 'catalog-markdown.c', 'convert.c', 'diff.c', 'export.c',
  'import.c', 'junit.c', 'main.c', 'new.c', 'run.c', 'test.c')

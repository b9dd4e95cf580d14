cli_sources = files(
  'build.c',
  'catalog-json.c',
  'catalog-markdown.c',
  'catalog.c',
  'convert.c',
  'diff.c',
  'import.c', 'junit.c',
  'export.c',
  'main.c',
  'new.c',
  'run.c',
  'test.c',
)

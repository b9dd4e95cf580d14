graph_sources += files('conversion.c', 'converted.c', 'formats.c', 'import.c', 'members.c', 'origins.c')
subdir('levels')
subdir('rigs')
subdir('sheets')

graph_sources += files('conversion.c', 'converted.c', 'formats.c', 'import.c', 'members.c')
subdir('levels')
subdir('rigs')
subdir('sheets')

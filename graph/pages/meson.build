graph_sources += files('page.c', 'page-diagram.c', 'picture.c')

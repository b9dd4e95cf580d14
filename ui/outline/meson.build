ui_sources += files('dropping.c', 'listing.c', 'live-list.c', 'object-row.c', 'outline.c')

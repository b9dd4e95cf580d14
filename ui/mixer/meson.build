ui_sources += files('form.c', 'meter.c', 'mixer.c', 'strip.c')

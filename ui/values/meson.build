ui_sources += files('buttons.c', 'choices.c', 'collection.c', 'controls.c', 'formula.c', 'number.c', 'parameter-copy.c', 'ramp.c',
  'text.c', 'value-editor.c')

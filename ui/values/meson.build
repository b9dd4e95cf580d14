ui_sources += files('buttons.c', 'choices.c', 'collection.c', 'controls.c', 'formula.c', 'icons.c', 'number.c',
  'parameter-copy.c', 'ramp.c', 'suggestions.c', 'text.c', 'value-editor.c')

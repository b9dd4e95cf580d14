ui_sources += files('asset-suggestions.c', 'assets.c', 'buttons.c', 'choices.c', 'collection.c', 'controls.c',
  'declaration-kinds.c', 'formula.c', 'icons.c', 'number.c', 'parameter-copy.c', 'ramp.c', 'sheet.c', 'suggestions.c',
  'text.c', 'value-editor.c')

ui_sources += files('asset-suggestions.c', 'assets.c', 'buttons.c', 'choices.c', 'collection.c', 'color.c',
  'controls.c', 'declaration-kinds.c', 'formula.c', 'icons.c', 'key.c', 'number.c', 'parameter-copy.c', 'ramp.c',
  'sheet.c', 'suggestions.c', 'text.c', 'value-editor.c')

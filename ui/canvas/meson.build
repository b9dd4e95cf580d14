ui_sources += files('canvas.c', 'clipboard.c', 'commands.c', 'comparison.c', 'drops.c', 'graph-page.c', 'graph-tabs.c',
  'keyboard.c', 'minimap.c', 'pages.c', 'palette.c', 'pin-editor.c', 'pointer.c', 'proxies.c', 'tools.c', 'watching.c',
  'wiring.c')
subdir('brain')

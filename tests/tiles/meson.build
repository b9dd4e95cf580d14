executable('bench-tiles', 'bench-tiles.c', link_with: play, dependencies: [graph, runtime])

test('tile-window', find_program('../gui/on-desktop'), args: [files('test-window.py'), editor, cli], suite: 'gui',
  protocol: 'tap', timeout: 900, priority: 10)

executable('bench-tiles', 'bench-tiles.c', 'frames.c', dependencies: play, kwargs: bench)

test('tile-window', on_desktop, args: [files('test-window.py'), editor, cli], suite: 'gui',
  protocol: 'tap', timeout: 900, priority: 10)

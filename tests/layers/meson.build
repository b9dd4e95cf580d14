test('layers', find_program('test-layers.py'), suite: 'layers')

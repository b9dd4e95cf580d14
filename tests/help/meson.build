test('examples', executable('test-examples', 'test-examples.c', dependencies: support), suite: 'help',
  protocol: 'tap', timeout: 300)

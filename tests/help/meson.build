test('examples', executable('test-examples', 'test-examples.c', dependencies: [graph, runtime]), suite: 'help',
  protocol: 'tap', timeout: 300)

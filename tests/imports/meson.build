program = executable('test-imports', 'test-imports.c', 'sheets.c', 'test-aseprite.c', 'test-corpus.c', 'test-packed.c',
  dependencies: desk)
test('imports', program, env: corpus, suite: 'imports', protocol: 'tap', timeout: 120)

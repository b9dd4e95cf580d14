executable('bench-sound', 'bench-sound.c', 'tones.c', dependencies: play, kwargs: bench)

program = executable('test-sound', 'test-sound.c', 'test-buses.c', 'test-files.c', 'test-music.c', 'test-voices.c',
  'tones.c', dependencies: play)
test('sound', program, suite: 'sound', protocol: 'tap', timeout: 120)
recorded_tests += program

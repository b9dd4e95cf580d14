executable('bench-sound', 'bench-sound.c', 'tones.c', link_with: play, dependencies: [graph, runtime])

program = executable('test-sound', 'test-sound.c', 'test-buses.c', 'test-files.c', 'test-music.c', 'test-voices.c',
  'tones.c', link_with: play, dependencies: [graph, runtime])
test('sound', program, suite: 'sound', protocol: 'tap', timeout: 120)
recorded_tests += program

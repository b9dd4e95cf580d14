executable('bench-levels', 'bench-levels.c', link_with: play, dependencies: [graph, runtime])

program = executable('test-levels', 'test-levels.c', link_with: play, dependencies: [graph, runtime],
  c_args: '-DCORPUS="@0@"'.format(meson.project_source_root() / '..' / 'shared' / 'corpus'))
test('levels', program, suite: 'levels', protocol: 'tap', timeout: 120)
recorded_tests += program

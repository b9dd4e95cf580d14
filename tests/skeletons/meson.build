program = executable('test-skeletons', 'test-skeletons.c', link_with: play, dependencies: [graph, runtime],
  c_args: '-DCORPUS="@0@"'.format(meson.project_source_root() / '..' / 'shared' / 'corpus'))
test('skeletons', program, suite: 'skeletons', protocol: 'tap', timeout: 120)
recorded_tests += program

test('bones-window', find_program('../gui/on-desktop'), args: [files('test-window.py'), editor, cli], suite: 'gui',
  protocol: 'tap', timeout: 300, priority: 10)

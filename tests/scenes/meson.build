scene_fixture = declare_dependency(
  link_with: static_library('scene-fixture', 'scene-fixture.c', 'print-field.c', dependencies: [editor_fixture, runtime]),
  dependencies: editor_fixture,
)
foreach name : ['grips', 'objects', 'prefabs', 'presets', 'random-edits']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [scene_fixture, ui])
  test(name, program, suite: 'scenes', protocol: 'tap', timeout: 120)
endforeach
executable('bench-stage', 'bench-stage.c', dependencies: [scene_fixture, ui], kwargs: bench)

test('scene-window', on_desktop, args: [files('test-window.py'), editor, cli], suite: 'gui',
  protocol: 'tap', timeout: 900, priority: 10)

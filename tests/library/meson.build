desk = static_library('desk', 'desk.c', dependencies: [graph, runtime])
corpus = {'RUNNEL_CORPUS': meson.project_source_root() / '..' / 'shared' / 'corpus'}
foreach name : ['assets', 'borrowing', 'moving', 'safety']
  program = executable('test-' + name, 'test-' + name + '.c', link_with: desk,
    dependencies: name == 'assets' ? ui : [graph, runtime])
  test(name, program, env: corpus, suite: 'library', protocol: 'tap', timeout: 120)
endforeach

drag_source = executable('drag-source', 'drag-source.c', dependencies: gtk)
test('window', find_program('../gui/on-desktop'), args: [files('test-window.py'), editor, cli, drag_source],
  suite: 'library', protocol: 'tap', timeout: 900, priority: 10)
executable('bench-editor', 'bench-editor.c', dependencies: ui)

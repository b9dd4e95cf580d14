foreach name : ['confinement', 'desktop', 'export']
  test(name, find_program('test-' + name + '.py'), env: cli_environment, depends: [cli, editor, player], suite: 'ship',
    protocol: 'tap', timeout: 300)
endforeach

# Each has a desktop of its own, and some a further command to run under.
window_tests = {'dialog': [], 'languages': [], 'player': []}
if dependency('gtk4').get_variable('targets').contains('broadway')
  window_tests += {'touch': []}
endif
if manette.found()
  window_tests += {'gamepad': 'umockdev-wrapper'}
endif
foreach name, wrapper : window_tests
  test(name, on_desktop, args: [wrapper, files('test-' + name + '.py')], env: cli_environment + {'SCREEN': '1280x1024'},
    depends: [cli, editor, player], suite: 'ship', protocol: 'tap', timeout: 900, priority: 10)
endforeach

executable('bench-window', 'bench-window.c', dependencies: gtk, kwargs: bench)

true_bounds = []
if dependency('gtk4').version().version_compare('>= 4.10')
  true_bounds = shared_module('true-bounds', 'true-bounds.c', dependencies: dependency('gtk4'))
endif

foreach name, programs : {'brains': [editor, cli], 'editor': [editor, cli]}
  test(name, on_desktop, args: [files('test-' + name + '.py'), programs], depends: true_bounds, suite: 'gui',
    protocol: 'tap', timeout: 900, priority: 10)
endforeach
# The other window tests cover the same code under the sanitizers. This one is a single long walk, so it starts first.
if get_option('b_sanitize') == 'none'
  test('tutorial', on_desktop, args: [files('test-tutorial.py'), editor, cli], depends: [true_bounds, player],
    suite: 'gui', protocol: 'tap', timeout: 900, priority: 100)
endif
test('driver', on_desktop, args: files('test-driver.py'), suite: 'gui', protocol: 'tap')

# The probe is also monkey.py's.
x11 = [dependency('gtk4-x11', required: false), dependency('x11', required: false)]
if x11[0].found() and x11[1].found()
  probe = shared_module('probe', 'probe.c', dependencies: x11)
  test('memory', on_desktop, args: [files('test-memory.py'), meson.project_build_root()], depends: [editor, cli, probe],
    suite: 'gui', protocol: 'tap', timeout: 900, priority: 10)
endif

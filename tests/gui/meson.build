on_desktop = find_program('on-desktop')

true_bounds = []
if dependency('gtk4').version().version_compare('>= 4.10')
  true_bounds = shared_module('true-bounds', 'true-bounds.c', dependencies: dependency('gtk4'))
endif

foreach name, programs : {'brains': [editor, cli], 'editor': [editor, cli]}
  test(name, on_desktop, args: [files('test-' + name + '.py'), programs], depends: true_bounds, suite: 'gui',
    protocol: 'tap', timeout: 900, priority: 10)
endforeach
test('driver', on_desktop, args: files('test-driver.py'), suite: 'gui', protocol: 'tap')

view_library = static_library('runnel-view', 'pacer.c', 'paint.c', 'picture.c', 'viewport.c',
  'viewport-input.c', dependencies: [runtime, gamepads, gtk])
view = declare_dependency(link_with: view_library, dependencies: [runtime, gtk])

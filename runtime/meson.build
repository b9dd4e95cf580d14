# For the player's size: its linker drops what only the editor uses, descriptors share equal parts, and only loops are
# padded. Only the sanitizers unwind through this C, and the tables would be a tenth of it. Debuggers have their own.
compact = []
if get_option('b_sanitize') == 'none'
  compact = cc.get_supported_arguments('-ffunction-sections', '-fdata-sections', '-falign-functions=1', '-falign-jumps=1',
    '-fmerge-all-constants', '-malign-data=abi', '-fno-reorder-blocks-and-partition', '-fno-asynchronous-unwind-tables')
endif

subdir('schema')
subdir('library')

runtime_sources = files('catalog.c')
foreach part : ['audio', 'components', 'debug', 'input', 'interface', 'levels', 'movement', 'net', 'particles', 'physics',
  'playtest', 'preview', 'raster', 'render', 'rigs', 'saves', 'services', 'shipping', 'soft', 'tiles', 'timeline', 'world']
  subdir(part)
endforeach
# It uses the raster's widths of vector.
subdir('fluid')

runtime_dependencies = [
  schema,
  flow_library,
  drawing,
  dependency('gdk-pixbuf-2.0'),
  dependency('pangofc'),
  dependency('libenet'),
  dependency('gstreamer-app-1.0'),
  meson.get_compiler('cpp').find_library('box2d', has_headers: 'box2d/box2d.h'),
]
runtime_library = static_library('runnel-runtime', runtime_sources, dependencies: runtime_dependencies,
  link_with: [kernels, soft_library], c_args: compact, c_pch: '../tools/precompiled/with-glib.h')
runtime = declare_dependency(link_with: runtime_library, dependencies: runtime_dependencies)

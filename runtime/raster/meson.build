runtime_sources += files('crew.c', 'kernels.c', 'lit.c', 'raster.c', 'scan.c')

# Each kernel is built once for each width of vector. kernels.c chooses among them at run time.
widths = {'1': []}
if host_machine.cpu_family() == 'x86_64'
  widths += {'4': [], '8': ['-mavx2']}
endif
kernels = []
foreach lanes, options : widths
  kernels += static_library('runnel-kernels-' + lanes, 'kernels-blobs.c', 'kernels-paint.c', 'kernels-planes.c',
    c_args: ['-DRN_LANES=' + lanes, '-fno-math-errno', options], include_directories: root_includes,
    dependencies: glib_core)
endforeach

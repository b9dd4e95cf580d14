runtime_sources += files('grid.c', 'liquid.c', 'seepage.c', 'shores.c', 'solver.c', 'touches.c')

foreach lanes, options : widths
  kernels += static_library('runnel-sweeps-' + lanes, 'sweeps.c', include_directories: root_includes,
    c_args: ['-DRN_LANES=' + lanes, '-fno-math-errno', options], dependencies: glib_core)
endforeach

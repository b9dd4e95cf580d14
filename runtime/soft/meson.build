# The player is near its size limit. Built for size this is a third smaller, and still far inside its time.
soft_library = static_library('runnel-soft', 'body.c', 'mesh.c', 'pairs.c', 'rigids.c', 'skin.c', 'solver.c', 'springs.c',
  dependencies: [schema, drawing], override_options: get_option('optimization') == '2' ? ['optimization=s'] : [],
  c_args: ['-fno-math-errno'] + compact)

executable('bench-compiler', 'bench-compiler.c', dependencies: lone, kwargs: bench)
executable('native', 'native.c', kwargs: bench)

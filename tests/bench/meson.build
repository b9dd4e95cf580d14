executable('bench-compiler', 'bench-compiler.c', dependencies: lone)
executable('native', 'native.c')

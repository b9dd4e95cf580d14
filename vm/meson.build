# Left to itself, GCC merges the handlers' jumps into one, which the processor cannot predict as well.
interpreter_flags = cc.get_supported_arguments('-fno-gcse', '-fno-crossjumping', '-fno-tree-vectorize')

vm_library = static_library('runnel-vm',
  files(
    'debug.c',
    'disassemble.c',
    'heap.c',
    'interpret.c',
    'link.c',
    'list.c',
    'map.c',
    'module.c',
    'move.c',
    'operations.c',
    'print.c',
    'read.c',
    'record.c',
    'run.c',
    'text.c',
    'type.c',
    'typing.c',
    'value.c',
    'verify.c',
    'write.c',
  ),
  c_args: interpreter_flags + ['-fno-math-errno'],
  include_directories: root_includes,
  dependencies: libm,
  install: true,
)
vm = declare_dependency(link_with: vm_library, include_directories: root_includes, dependencies: libm)

install_headers('collections.h', 'module.h', 'opcodes.h', 'text.h', 'type.h', 'value.h', 'vm.h', subdir: 'runnel/vm')
import('pkgconfig').generate(vm_library,
  name: 'Runnel VM',
  filebase: 'runnel-vm',
  description: 'Verifies and runs Runnel bytecode',
  subdirs: 'runnel',
)

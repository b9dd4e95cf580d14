subdir('cli')
cli = executable('runnel-cli', cli_sources, dependencies: [graph, runtime], install: true)
editor = executable('runnel', 'editor/main.c', dependencies: ui, link_depends: compiled_schema, install: true)
player_layout = import('gnome').compile_resources('player-resources', 'player/player.gresource.xml',
  source_dir: 'player')
# Descriptors are full of pointers, whose relocations would be a fifth of the player. glibc refuses mold 1.10's packing.
packing = []
if cc.get_linker_id() == 'ld.bfd' and cc.has_header_symbol('elf.h', 'DT_RELR')
  packing = cc.get_supported_link_arguments('-Wl,-z,pack-relative-relocs')
endif
player = executable('runnel-player', 'player/main.c', 'player/game-window.c', player_layout, dependencies: view,
  link_args: packing + cc.get_supported_link_arguments('-Wl,--gc-sections'), install: true)

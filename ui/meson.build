# The versions are pinned, so that newer libraries neither warn about nor allow what Debian 12 lacks.
gtk = declare_dependency(
  dependencies: dependency('gtk4', version: '>= 4.8'),
  compile_args: ['-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8', '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8'],
)
subdir('view')

adwaita = declare_dependency(
  dependencies: dependency('libadwaita-1', version: '>= 1.2'),
  compile_args: ['-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2', '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2'],
)
ui_sources = import('gnome').compile_resources('resources', 'resources.gresource.xml',
  source_dir: ['.', '../data/icons'], c_name: 'rn_ui', extra_args: '--manual-register')
parts = [
  'widgets', 'workspace', 'debugger', 'values', 'composition', 'sprites', 'rigs', 'stage', 'outline', 'inspector',
  'canvas', 'library', 'mixer', 'panels', 'settings', 'export', 'playtests', 'help', 'window',
]
foreach part : parts
  subdir(part)
endforeach
ui_library = static_library('runnel-ui', ui_sources, dependencies: [view, graph, adwaita],
  c_pch: '../tools/precompiled/with-adwaita.h')
ui = declare_dependency(link_with: ui_library, dependencies: [view, graph, adwaita])

project('runnel', 'c', 'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'cpp_std=c++17', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'io.github.runnel.Runnel'
cc = meson.get_compiler('c')
root_includes = include_directories('.')

# A fused multiply-add rounds differently, which would make play depend on the optimiser.
add_project_arguments('-ffp-contract=off', '-Wshadow', '-Wformat=2', '-Wundef', '-Wvla', '-Wno-unused-parameter',
  '-Wno-missing-field-initializers', language: ['c', 'cpp'])
add_project_arguments('-Wmissing-prototypes', '-Wstrict-prototypes', '-Wwrite-strings', language: 'c')
# For memmem() and dl_iterate_phdr(). A file's own definition would come after the precompiled header.
add_project_arguments('-D_GNU_SOURCE', language: 'c')

config = configuration_data()
config.set_quoted('RN_APP_ID', app_id)
config.set_quoted('RN_VERSION', meson.project_version())
config.set_quoted('RN_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
configure_file(output: 'config.h', configuration: config)

# Exported games run on the runtime that the editor's own manifest names.
flatpak_manifest = import('fs').read('flatpak' / app_id + '.json')
flatpak_runtime = []
foreach key : ['runtime', 'runtime-version']
  flatpak_runtime += flatpak_manifest.split('"@0@": "'.format(key))[1].split('"')[0]
endforeach

target = configuration_data()
target.set_quoted('RN_BIN_DIR', get_option('prefix') / get_option('bindir'))
target.set_quoted('RN_SCHEMA_DIR', get_option('prefix') / get_option('datadir') / 'glib-2.0/schemas')
target.set_quoted('RN_FLATPAK_RUNTIME', '//'.join(flatpak_runtime))
target.set_quoted('RN_FLATPAK_ARCH', {'x86': 'i386'}.get(host_machine.cpu_family(), host_machine.cpu_family()))
configure_file(output: 'target.h', configuration: target)

libm = cc.find_library('m', required: false)
glib_core = dependency('glib-2.0', version: '>= 2.74')
# From 2.76 on some functions are macros with variables of their own, which -Wshadow objects to when they are nested.
glib = [glib_core.version().version_compare('>= 2.76') ? glib_core.as_system() : glib_core, dependency('gio-2.0'), dependency('json-glib-1.0')]
drawing = [dependency('cairo'), dependency('pangocairo')]

subdir('vm')
subdir('runtime')
subdir('graph')
subdir('data')
subdir('ui')
subdir('app')
subdir('po')
if get_option('tests')
  subdir('tests')
endif

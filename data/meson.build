i18n = import('i18n')
datadir = get_option('datadir')

desktop_files = []
foreach name : [app_id, app_id + '.Player']
  desktop_files += i18n.merge_file(input: name + '.desktop.in', output: name + '.desktop', type: 'desktop',
    po_dir: '../po', install: true, install_dir: datadir / 'applications')
endforeach

# AppStream takes a screenshot only by its web address, so without one the list is left out.
screenshots_url = get_option('screenshots_url')
metainfo_source = files(app_id + '.metainfo.xml.in')
fill_in = screenshots_url == '' ? '/<screenshots>/,/screenshots>/d' : 's|@SCREENSHOTS@|' + screenshots_url + '|'
metainfo = i18n.merge_file(
  input: configure_file(input: metainfo_source, output: '@PLAINNAME@', command: ['sed', fill_in, '@INPUT@'], capture: true),
  output: app_id + '.metainfo.xml', po_dir: '../po', install: true, install_dir: datadir / 'metainfo')

mime_types = i18n.merge_file(input: app_id + '.mime.xml', output: app_id + '.xml', po_dir: '../po', install: true,
  install_dir: datadir / 'mime/packages')
install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
# For the editor that runs from the build folder.
compiled_schema = import('gnome').compile_schemas(depend_files: app_id + '.gschema.xml')

man_pages = files('man/runnel.1', 'man/runnel-cli.1', 'man/runnel-player.1')
install_man(man_pages)
foreach program : ['runnel', 'runnel-cli', 'runnel-player']
  install_data('completion/runnel.bash', rename: program, install_dir: datadir / 'bash-completion/completions')
endforeach
install_data('../LICENSE', install_dir: datadir / 'licenses/runnel')

import('gnome').post_install(glib_compile_schemas: true, gtk_update_icon_cache: true, update_desktop_database: true,
  update_mime_database: true)

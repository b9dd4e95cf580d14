wrapped = []
foreach name : ['rn_component_attach', 'rn_object_new', 'rn_vm_new', 'rn_vm_run']
  wrapped += '-Wl,--wrap=' + name
endforeach

# The cases have run under the sanitizers by then, and would exercise just the same.
if get_option('b_sanitize') == 'none'
  recorder = static_library('recorder', 'recorder.c', dependencies: runtime)
  recording = []
  foreach program : [cli] + recorded_tests
    recording += executable('recording-' + program.name(), objects: program.extract_all_objects(recursive: false),
      link_whole: recorder, link_args: wrapped, dependencies: [play, editor_fixture])
  endforeach
  test('exercised', find_program('test-exercised.py'), args: recording, suite: 'catalog', protocol: 'tap', timeout: 300)
endif

# With libFuzzer these are fuzzers (see ./run). Without, they replay the inputs that are kept here.
fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')
foreach name : ['import', 'json', 'package', 'text']
  program = executable('fuzz-' + name, 'fuzz.c', 'fuzz-' + name + '.c', fuzzing ? [] : 'replay.c',
    dependencies: lone, link_args: fuzzing ? '-fsanitize=fuzzer' : [])
  test('fuzz-' + name, program, args: meson.current_source_dir() / name, suite: 'fuzz', protocol: 'tap')
endforeach

party = declare_dependency(
  link_with: static_library('party', 'party.c', dependencies: play),
  dependencies: play,
)
program = executable('test-replication', 'test-replication.c', '../sound/tones.c', dependencies: party)
test('replication', program, suite: 'network', protocol: 'tap', timeout: 120)

program = executable('test-sockets', 'test-sockets.c', dependencies: play)
test('sockets', program, args: cli, suite: 'network', protocol: 'tap', timeout: 300, priority: 5)
recorded_tests += program

executable('bench-network', 'bench-network.c', dependencies: play, kwargs: bench)

# With a folder as its argument it writes real traffic there, for the fuzzer to start from.
executable('record-packets', 'record-packets.c', dependencies: party, build_by_default: false)
program = executable('fuzz-network', '../fuzz/fuzz-network.c', fuzzing ? [] : '../fuzz/replay.c', dependencies: party, link_args: fuzzing ? '-fsanitize=fuzzer' : [])
test('fuzz-network', program, args: meson.current_source_dir() / '../fuzz/network', suite: 'fuzz', protocol: 'tap')

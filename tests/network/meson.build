party = static_library('party', 'party.c', link_with: play, dependencies: [graph, runtime])
program = executable('test-replication', 'test-replication.c', '../sound/tones.c', link_with: party,
  dependencies: [graph, runtime])
test('replication', program, suite: 'network', protocol: 'tap', timeout: 120)

program = executable('test-sockets', 'test-sockets.c', link_with: play, dependencies: [graph, runtime])
test('sockets', program, args: cli, suite: 'network', protocol: 'tap', timeout: 300, priority: 5)
recorded_tests += program

executable('bench-network', 'bench-network.c', link_with: play, dependencies: [graph, runtime])

# With a folder as its argument it writes real traffic there, for the fuzzer to start from.
executable('record-packets', 'record-packets.c', link_with: party, dependencies: [graph, runtime], build_by_default: false)
program = executable('fuzz-network', '../fuzz/fuzz-network.c', fuzzing ? [] : '../fuzz/replay.c', link_with: party,
  dependencies: [graph, runtime], link_args: fuzzing ? '-fsanitize=fuzzer' : [])
test('fuzz-network', program, args: meson.current_source_dir() / '../fuzz/network', suite: 'fuzz', protocol: 'tap')

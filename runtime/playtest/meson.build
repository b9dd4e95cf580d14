runtime_sources += files(
  'coverage.c',
  'facts.c',
  'playtest.c',
  'tape-file.c',
  'tape.c',
  'transcript-flow.c',
  'transcript.c',
  'video.c',
)

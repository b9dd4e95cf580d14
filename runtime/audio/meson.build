runtime_sources += files('decode.c', 'desk.c', 'device.c', 'effects.c', 'measure.c', 'mixer.c', 'music.c', 'sound.c',
  'sounds.c', 'stream.c', 'voice.c', 'wav.c')

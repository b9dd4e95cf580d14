runtime_sources += files('bones.c', 'doll.c', 'pose.c', 'skinning.c')

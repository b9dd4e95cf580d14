/* The sound device, fed by GStreamer on a thread of its own. */
#pragma once

#include "runtime/audio/audio.h"

enum {
    RN_DEVICE_CHUNK_MS = 5,
    /* How far the device may run behind the mixer. GStreamer's own default is 200 ms, which players notice. */
    RN_DEVICE_BUFFER_MS = 20,
};

typedef struct RnDevice RnDevice;

/* Starts playing what rn_audio_mix() gives. Returns NULL if GStreamer cannot. */
RnDevice *rn_device_open(RnAudio *audio);
/* Returns once the thread has stopped mixing. */
void rn_device_close(RnDevice *device);

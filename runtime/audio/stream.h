/* A long sound, decoded on another thread a little ahead of where it plays. The decoder goes round and round, so the
 * beginning is ready before the end has been played. */
#pragma once

#include "runtime/audio/sound.h"

typedef struct RnStream RnStream;

typedef enum {
    RN_READ_SAMPLES,
    RN_READ_LATER, /* The decoder is behind. */
    RN_READ_LAP,   /* That was the end, and the beginning comes next. */
    RN_READ_OVER,  /* Nothing more will come. */
} RnRead;

/* The threads that decode. Freeing them waits, and so their streams must have been closed. */
GThreadPool *rn_stream_threads_new(void);

RnStream *rn_stream_open(RnSound *sound, GThreadPool *threads);
/* It does not wait for the decoder. */
void rn_stream_close(RnStream *stream);
/* With RN_READ_SAMPLES, the caller owns `*samples`. If it `waits`, it never gives RN_READ_LATER. */
RnRead rn_stream_read(RnStream *stream, bool waits, GBytes **samples);

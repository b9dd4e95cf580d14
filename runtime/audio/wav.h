/* What a headless play sounds like, as a WAV file of 16-bit stereo. */
#pragma once

#include "runtime/audio/audio.h"

typedef struct RnWav RnWav;

/* Gives the world its output, so it must outlive that. The file is not there until it has been finished. */
RnWav *rn_wav_begin(RnWorld *world, const char *path, GError **error);
/* Mixes and writes a tick's worth. Call it after each step. */
bool rn_wav_add_tick(RnWav *wav, GError **error);
bool rn_wav_finish(RnWav *wav, GError **error);
void rn_wav_free(RnWav *wav);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnWav, rn_wav_free)

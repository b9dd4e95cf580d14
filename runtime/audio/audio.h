/* Where a world's sounds go. Nothing flows back: a game's sound events follow its clock, so it plays the same with
 * any output or none. */
#pragma once

#include "runtime/schema/maxima.h"
#include "runtime/world/world.h"

enum {
    RN_AUDIO_RATE = 48000, /* Frames a second, each a left and a right sample. */
    RN_TICK_FRAMES = RN_AUDIO_RATE / RN_TICKS_PER_SECOND,
};

typedef struct RnAudio RnAudio;

/* Plays one mixed stream on the default device, which is opened once there is a sound. Without one it stays silent.
 * It decodes on threads of its own, and a sound that is not ready starts late. */
RnAudio *rn_audio_new_device(void);
/* Mixes only when rn_audio_mix() is called, which waits for decoding. So the same play gives the same samples. */
RnAudio *rn_audio_new_headless(void);
void rn_audio_free(RnAudio *audio);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnAudio, rn_audio_free)

/* Holds every sound where it is, for when the play is not being stepped. */
void rn_audio_set_paused(RnAudio *audio, bool paused);
/* Lets the sounds go on unheard. */
void rn_audio_set_silent(RnAudio *audio, bool is_silent);
/* Fills `samples` with the next `frames` frames. */
void rn_audio_mix(RnAudio *audio, float *samples, size_t frames);

/* The loudest samples that have left a bus, where 1 is full scale. */
typedef struct {
    float left, right;
} RnPeak;

/* Gives the peak since it was last taken. */
RnPeak rn_audio_take_peak(RnAudio *audio, const char *bus);

/* Call it before the first step. The output must outlive the world, which silences it when it is freed. */
void rn_world_set_audio(RnWorld *world, RnAudio *audio);
/* NULL if it has none. */
RnAudio *rn_world_audio(const RnWorld *world);

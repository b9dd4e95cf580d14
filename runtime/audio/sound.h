/* A sound that can be played. Making one decodes nothing, and threads may share it. */
#pragma once

#include "runtime/audio/measure.h"
#include "runtime/schema/buses.h"

typedef struct {
    GBytes *file; /* NULL if it was made from samples. */
    RnSoundLength length;
    RnSoundSettings settings; /* Once it has been played, only rn_audio_retune() may change these. */
    /* These are atomic. */
    GBytes *samples;
    int is_queued;  /* An output has seen to its decoding. */
    int is_damaged; /* It could be measured, but decoding gave nothing. Play must not depend on this. */
} RnSound;

RnSound *rn_sound_new(GBytes *file, GError **error);
/* From frames of two 16-bit samples, at least one. */
RnSound *rn_sound_new_from_samples(GBytes *samples, unsigned rate);
RnSound *rn_sound_ref(RnSound *sound);
void rn_sound_unref(RnSound *sound);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnSound, rn_sound_unref)

static inline double rn_sound_seconds(const RnSound *sound) {
    return (double)sound->length.frames / sound->length.rate;
}

/* Whether it is too long to keep in memory, and so is decoded as it plays. */
bool rn_sound_is_streamed(const RnSound *sound);
/* Sets `samples`, unless that has been done. It is not for one that is streamed. */
void rn_sound_load(RnSound *sound);

/* The sound maker: short effects from a preset and a seed. The same recipe gives the same bytes. */
#pragma once

#include <glib.h>

enum {
    RN_SYNTH_RATE = 44100 /* Samples a second, on one channel. */
};

typedef struct RnSoundPreset RnSoundPreset;

/* By an index from 0; NULL after the last. */
const RnSoundPreset *rn_sound_preset(unsigned index);
/* "power-up", and its translated name. */
const char *rn_sound_preset_id(const RnSoundPreset *preset);
const char *rn_sound_preset_label(const RnSoundPreset *preset);

typedef struct {
    const RnSoundPreset *preset;
    guint32 seed;  /* Picks one of the preset's variations. */
    double pitch;  /* Semitones up, from −24 to 24. */
    double length; /* Times the preset's own, from ¼ to 4. */
    double volume; /* The peak, from 0 to 1. */
} RnSoundRecipe;

/* Of gint16. */
GArray *rn_synth_render(const RnSoundRecipe *recipe);
/* Those samples as a WAV file. */
GBytes *rn_synth_to_wav(const GArray *samples);

/* How long a sound is, from its file's framing alone. Play depends on that, so it has to be known at once and be the
 * same whichever decoders are installed. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    guint64 frames;
    unsigned rate;
} RnSoundLength;

/* Fails for what is not a WAV, Ogg, MP3 or FLAC file with at least one frame, or is over the limit. */
bool rn_sound_measure(GBytes *file, RnSoundLength *length, GError **error);
/* Sets the error for a file that is no sound, and returns false. */
bool rn_sound_damaged(GError **error);

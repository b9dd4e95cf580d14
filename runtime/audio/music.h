/* A world's music: one piece at a time, which outlasts scenes and pauses. It keeps its own count of how far it has
 * played, on the real clock, so that what graphs read of it does not depend on any device. */
#pragma once

#include "runtime/audio/mixer.h"

typedef struct {
    RnSound *sound; /* NULL while there is none. */
    char *path, *bus;
    bool loop, paused;
    double volume;
    gint64 ticks; /* That it has played for. */
    double final_volume;
    gint64 fade_ticks; /* Until it has come to that. */
} RnMusic;

/* Crossfades over `settings.fade`. A loop that is asked for again plays on, and only takes the volume and bus. */
void rn_music_play(RnWorld *world, const char *path, RnVoiceSettings settings);
void rn_music_stop(RnWorld *world, double fade_seconds);
void rn_music_set_paused(RnWorld *world, bool paused);
void rn_music_fade(RnWorld *world, double volume, double seconds);
/* In seconds from its beginning. */
double rn_music_position(const RnMusic *music);

/* Counts a tick of the real clock. Returns whether the music has now played to its end, and so should be cleared. */
bool rn_music_tick(RnWorld *world);
/* Forgets it, and leaves its voice be. */
void rn_music_clear(RnMusic *music);

#define RN_PARAMETER_MUSIC_LOOP \
    { "loop", N_("Loop"), N_("It plays over and over."), &rn_type_bool, .default_number = true }
#define RN_PARAMETER_FADE(usual)                                                                \
    {                                                                                           \
        "fade", N_("Fade"), N_("How long the change takes."), &rn_type_number, RN_UNIT_SECONDS, \
            .maximum = 60, .default_number = (usual)                                            \
    }

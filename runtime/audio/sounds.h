/* A world's sounds, buses, listener and music. All of it is the same with any output or none. */
#pragma once

#include "runtime/audio/music.h"

/* What starting a sound costs the budget. */
enum {
    RN_PLAY_COST = 100
};

typedef struct RnSounds {
    RnAudio *output;   /* Or NULL. */
    GHashTable *known; /* By path. */
    GPtrArray *unsure; /* The paths of those that have been played, and may yet turn out to be damaged. */
    guint64 last_owner;
    RnBuses authored, buses;          /* As the project has them, and as graphs have changed them. */
    double volumes[RN_FIRST_OWN_BUS]; /* The player's, which scale those of the buses. */
    double sent_volumes[RN_MAX_BUSES];
    bool are_buses_sent;
    RnHandle listener;
    RnMusic music;
} RnSounds;

extern const RnDescriptor rn_audio_service;

RnSounds *rn_sounds_new(void);
void rn_sounds_free(RnSounds *sounds);
RnSounds *rn_world_sounds(const RnWorld *world);

/* Takes the buses and the sounds' settings from the game. A bus that is as it was keeps what graphs have done to it. */
void rn_sounds_read_settings(RnWorld *world);
/* The same after a live edit. It forgets the sounds whose files have changed. */
void rn_sounds_follow_edit(RnWorld *world, const RnPackage *before);
/* Tells the output of the buses and the listener, and the designer of sounds that it has found damaged. */
void rn_sounds_flush(RnWorld *world);

static inline guint64 rn_sounds_new_owner(RnSounds *sounds) {
    return ++sounds->last_owner;
}

/* Has a sound decoded ahead of its first play, if there is anyone to hear it. */
void rn_sounds_prepare(RnWorld *world, const char *path);
/* Borrows a sound, or gives NULL and borrows the reason in `*problem`, translated. */
RnSound *rn_world_sound(RnWorld *world, const char *path, const char **problem);
/* The same, but it reports that problem, and that of a `bus` which is neither NULL, empty nor the game's. */
RnSound *rn_world_need_sound(RnWorld *world, const char *path, const char *bus);
/* NULL after reporting that there is none. */
RnBus *rn_world_need_bus(RnWorld *world, const char *name);

/* What describes a voice, in the ranges that the mixer takes. */
#define RN_PARAMETER_SOUND \
    { "sound", N_("Sound"), N_("A WAV, Ogg, MP3, FLAC or Opus file."), &rn_type_asset, .hint = RN_HINT_SOUND }
#define RN_PARAMETER_VOLUME                                                                            \
    {                                                                                                  \
        "volume", N_("Volume"), N_("How loud it is."), &rn_type_number, RN_UNIT_TIMES, RN_HINT_SLIDER, \
            .maximum = 2, .default_number = 1                                                          \
    }
#define RN_PARAMETER_PITCH                                                                       \
    {                                                                                            \
        "pitch", N_("Pitch"), N_("How fast and high it plays."), &rn_type_number, RN_UNIT_TIMES, \
            .minimum = 0.01, .maximum = 4, .default_number = 1                                   \
    }
#define RN_PARAMETER_PAN                                                                                \
    {                                                                                                   \
        "pan", N_("Stereo Pan"), N_("−1 is all on the left, and 1 all on the right."), &rn_type_number, \
            .hint = RN_HINT_SLIDER, .minimum = -1, .maximum = 1                                         \
    }
#define RN_PARAMETER_BUS                                                                                        \
    {                                                                                                           \
        "bus", N_("Bus"), N_("Where it plays in the mixer. With none, the sound’s own counts."), &rn_type_text, \
            .hint = RN_HINT_BUS                                                                                 \
    }
#define RN_PARAMETER_MIN_DISTANCE                                                                                    \
    {                                                                                                                \
        "minDistance", N_("Near Distance"), N_("It is at full volume this close to the listener."), &rn_type_number, \
            RN_UNIT_PIXELS, .maximum = 100000, .default_number = 100                                                 \
    }
#define RN_PARAMETER_MAX_DISTANCE                                                                           \
    {                                                                                                       \
        "maxDistance", N_("Far Distance"), N_("It is silent this far from the listener."), &rn_type_number, \
            RN_UNIT_PIXELS, .maximum = 100000, .default_number = 800                                        \
    }

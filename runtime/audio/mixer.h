/* The voices and buses of an audio output. These may be called while the device's thread is mixing, never wait for a
 * decoder or the device, and do nothing for a NULL output. */
#pragma once

#include "runtime/audio/audio.h"
#include "runtime/audio/sound.h"

/* The owners of voices. Any greater number is an owner too. */
enum {
    RN_VOICE_EFFECTS, /* One-shots, of which only so many of one sound play at once. */
    RN_VOICE_MUSIC,   /* Its bus is Music unless another is named, and it never makes way for other sounds. */
};

typedef struct {
    double volume, pitch;
    double pan; /* From -1, left, to 1. */
    bool loop, paused;
    const char *bus; /* If it is NULL or names none, the sound's own counts, and then SFX. */
    double fade;     /* The seconds over which it comes in. */
    /* It is at full volume within `min_distance` of the listener, and fades to nothing at `max_distance`. */
    bool positional;
    RnVec2 position;
    double min_distance, max_distance;
} RnVoiceSettings;

/* Starts a voice. Several may have one owner. When all are taken, the one that will be missed least makes way, unless
 * that is the new one. */
void rn_audio_play(RnAudio *audio, guint64 owner, RnSound *sound, RnVoiceSettings settings);
/* Returns whether the owner has a voice. That depends on the device, so play must not depend on it. */
bool rn_audio_adjust(RnAudio *audio, guint64 owner, RnVoiceSettings settings);
/* Even with 0 seconds they fade for a moment, so as not to click. */
void rn_audio_stop(RnAudio *audio, guint64 owner, double fade_seconds);
/* Silences voices and echoes at once. */
void rn_audio_stop_all(RnAudio *audio);

/* Gets ready to play a sound. */
void rn_audio_prepare(RnAudio *audio, RnSound *sound);
/* Whether a sound that it has not been prepared for may start late. */
bool rn_audio_is_live(const RnAudio *audio);
/* Changes a sound's settings, for the voices that are playing it too. */
void rn_audio_retune(RnAudio *audio, RnSound *sound, const RnSoundSettings *settings);

void rn_audio_set_buses(RnAudio *audio, const RnBuses *buses);
void rn_audio_set_listener(RnAudio *audio, RnVec2 position);

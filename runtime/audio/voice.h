/* One sound as it plays. */
#pragma once

#include "runtime/audio/frames.h"
#include "runtime/audio/mixer.h"
#include "runtime/audio/stream.h"

/* Where it has come to in its sound's samples. */
typedef struct {
    RnStream *stream; /* Opened when it is first mixed. */
    GBytes *piece;
    const gint16 *next, *end;
    RnFrame around[4]; /* The two frames on each side of where it is. */
    double fraction;   /* How far it is past the second of those. */
    unsigned overrun;  /* How many of those lie past the end. */
} RnPlayhead;

typedef struct {
    guint64 owner;
    RnSound *sound;
    RnVoiceSettings settings; /* Its `bus` is NULL. */
    char bus_name[RN_BUS_NAME_SIZE];
    unsigned bus;
    double trim;           /* The sound's own gain. */
    double presence, fade; /* From 0 to 1, and what each frame adds to that. */
    bool has_begun, is_stopping;
    double seconds; /* How much of its sound it has played. */
    RnFrame gain;   /* As it was at the end of the last block. */
    RnPlayhead head;
} RnVoice;

/* What a voice needs of its output. */
typedef struct {
    RnVec2 listener;
    GThreadPool *stream_threads;
    bool waits; /* For decoding. */
} RnVenue;

RnVoice rn_voice_new(guint64 owner, RnSound *sound, double fade_seconds);
void rn_voice_clear(RnVoice *voice);
/* Has it fade out and end. */
void rn_voice_stop(RnVoice *voice, double fade_seconds);

/* How loud it is on each side, apart from fading and pauses. */
RnFrame rn_voice_gain(const RnVoice *voice, RnVec2 listener);
/* Adds a block to `frames`. Returns whether it has more to play. */
bool rn_voice_mix(RnVoice *voice, const RnVenue *venue, RnFrame *frames, size_t count);

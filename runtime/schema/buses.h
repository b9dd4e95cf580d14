/* The mixer as a project describes it. project.json and a game's manifest have
 *
 *   "buses": [ { "name": "Cave", "output": "SFX", "volume": 0.5, "effects": { "reverb": { "mix": 0.4 } } } ],
 *   "sounds": [ { "file": "drip.wav", "bus": "Cave", "gain": -6 } ]
 *
 * A bus has each kind of effect at most once, and they work in the order of their keys. */
#pragma once

#include "runtime/schema/descriptor.h"

#define RN_KEY_BUSES "buses"
#define RN_KEY_EFFECTS "effects"
#define RN_KEY_SOUNDS "sounds"

enum {
    RN_MAX_BUSES = 16,
    RN_BUS_NAME_SIZE = 64, /* With the terminator. */
    RN_MAX_VOICES = 64,
    RN_MAX_DELAY_SECONDS = 2,
    RN_MAX_EFFECT_VALUES = 6,
};

/* Every project has these. Its own follow, and each feeds one of these. */
enum {
    RN_BUS_MASTER,
    RN_BUS_MUSIC,
    RN_BUS_SFX,
    RN_FIRST_OWN_BUS,
};

/* The places in rn_bus_parameters. */
enum {
    RN_BUS_VOLUME,
    RN_BUS_PAN,
    RN_BUS_MUTE,
    RN_BUS_SOLO,
    RN_BUS_OUTPUT,
    RN_BUS_SETTING,
    RN_BUS_NAME,
};

/* The places in rn_sound_parameters. */
enum {
    RN_SOUND_BUS,
    RN_SOUND_GAIN,
    RN_SOUND_VOICES,
    RN_SOUND_FILE,
};

typedef enum {
    RN_EFFECT_LOW_PASS,
    RN_EFFECT_HIGH_PASS,
    RN_EFFECT_EQ,
    RN_EFFECT_COMPRESSOR,
    RN_EFFECT_LIMITER,
    RN_EFFECT_DELAY,
    RN_EFFECT_REVERB,
    RN_EFFECT_DISTORTION,
    RN_EFFECT_KINDS,
} RnEffectKind;

typedef struct {
    const char *help;
    const RnParameter *parameters; /* The first is "enabled", and the rest are numbers. */
} RnEffectType;

extern const RnParameter rn_bus_parameters[], rn_sound_parameters[];
extern const RnEffectType rn_effect_types[RN_EFFECT_KINDS];
/* These end with NULL, and so serve as choices. */
extern const char *const rn_builtin_buses[], *const rn_effect_ids[];

typedef struct {
    RnEffectKind kind;
    double values[RN_MAX_EFFECT_VALUES]; /* In the order of its type's parameters. */
} RnEffect;

typedef struct {
    char name[RN_BUS_NAME_SIZE], setting[RN_BUS_NAME_SIZE];
    double values[RN_BUS_OUTPUT + 1];
    RnEffect effects[RN_EFFECT_KINDS];
    unsigned effect_count;
} RnBus;

typedef struct {
    RnBus items[RN_MAX_BUSES];
    unsigned count;
} RnBuses;

typedef struct {
    char bus[RN_BUS_NAME_SIZE]; /* May be empty. */
    double gain;                /* In decibels. */
    unsigned voices;
} RnSoundSettings;

/* The readers take anything, NULL too: what is wrong is left out, and numbers are brought into their ranges. */
void rn_buses_read(RnBuses *buses, JsonNode *list);
RnSoundSettings rn_sound_settings_read(JsonNode *list, const char *path);

/* Names are the same in any letter case. These give -1 for none. */
int rn_buses_find(const RnBuses *buses, const char *name);
int rn_effect_kind_find(const char *id);
/* The place of the first entry of "buses" or "sounds" whose `key`, RN_BUS_NAME's or RN_SOUND_FILE's, is `name`. */
int rn_mixer_entry_find(JsonNode *list, const RnParameter *key, const char *name);

/* NULL if it has none. */
RnEffect *rn_bus_find_effect(RnBus *bus, RnEffectKind kind);
/* Gives the one that it has, or else appends one with its defaults. */
RnEffect *rn_bus_add_effect(RnBus *bus, RnEffectKind kind);

/* The bus that one feeds. Master gives itself. */
static inline unsigned rn_buses_output(const RnBuses *buses, unsigned bus) {
    return bus < RN_FIRST_OWN_BUS ? RN_BUS_MASTER : (unsigned)buses->items[bus].values[RN_BUS_OUTPUT];
}

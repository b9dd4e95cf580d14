/* Presets: ready-made objects for the Add menu. Each is a file NAME.preset.json in data/presets, built into the
 * programs. docs/scenes.md has the format. */
#pragma once

#include "runtime/schema/json.h"

typedef struct {
    char *id;
    const char *label, *help, *category; /* To be translated. */
    const char *icon;
    JsonArray *objects; /* Entries around (0, 0). */
    JsonArray *files;   /* The names of the graphs and assets that they use; may be NULL. */
    JsonNode *sheets;   /* For those of its files that are sprite sheets; may be NULL. */
    const char *takes;  /* "COMPONENT.FIELD" of its first object, for a dropped asset; may be NULL. */
    const char *shares; /* A component. If the scene has one, its object stands in for the last here. May be NULL. */
    JsonNode *json;     /* Holds all that. */
} RnPreset;

/* Of RnPreset, by category and then by label. */
GPtrArray *rn_presets_load(void);
/* NULL if there is none. */
const RnPreset *rn_presets_find(const GPtrArray *presets, const char *id);
/* One of a preset's files. */
GBytes *rn_preset_read_file(const char *name);

/* What the files of the LDtk reader share. */
#pragma once

#include "graph/import/levels/writer.h"

typedef struct {
    RnConversion *conversion;
    RnLevelWriter *writer;
    const char *path;
    GHashTable *definitions; /* Those of layers, entities and tilesets, by uid, which they all draw from one supply. */
    GHashTable *atlases;     /* The strings that name the tilesets' images, by definition. */
    GHashTable *tiles;       /* Those that have been written, by what they are made from. */
    double cell;             /* The side of a cell, for what is on no layer. */
} RnLdtk;

/* Both go by a uid, which may be NULL. The second gives 0 if there is no image. */
JsonObject *rn_ldtk_definition(const RnLdtk *self, JsonNode *uid);
guint32 rn_ldtk_atlas(RnLdtk *self, JsonNode *uid);
RnColor rn_ldtk_color(JsonObject *holder, const char *key, RnColor otherwise);

/* The new fields of a level or entity. Points are on a grid of `cell` pixels that starts at `offset`. */
JsonObject *rn_ldtk_read_fields(RnLdtk *self, JsonObject *holder, double cell, RnVec2 offset);
void rn_ldtk_read_entities(RnLdtk *self, JsonObject *layer, RnVec2 offset);

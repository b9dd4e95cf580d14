/* What the parts of the reader of DragonBones' files share. */
#pragma once

#include "graph/import/rigs/loose.h"

typedef struct {
    RnRigDraft *draft;
    JsonNode *root, *armature;
    char *loose_folder; /* Where images are that no atlas has. */
    GHashTable *nested; /* The armatures that displays have shown. */
    size_t work;        /* Steps that searches have taken. */
    GHashTable *meshes; /* The first piece, counted from 1, by rn_dragonbones_mesh_key(). */
    GArray *inwards;    /* Of cairo_matrix_t: for a mesh's weight, from the space of the file's vertices to its own. */
} RnDragonBones;

/* A slot's displays go by number, which is the name of their attachment. Gives none for one below zero. */
guint32 rn_dragonbones_display_name(RnRigDraft *draft, float index);
/* Reads a `transform` into a bone's channels. */
void rn_dragonbones_read_transform(RnRigDraft *draft, JsonNode *json, float channels[RN_BONE_CHANNELS]);
void rn_dragonbones_read_color(RnRigDraft *draft, JsonNode *json, float color[RN_SLOT_CHANNELS]);
/* The item of an array that has a name, or NULL. */
JsonNode *rn_dragonbones_find(JsonNode *array, const char *name);

static inline char *rn_dragonbones_mesh_key(guint32 slot, const char *name) {
    return g_strdup_printf("%u/%s", slot, name);
}

/* dragonbones-skins.c */
void rn_dragonbones_read_skins(RnDragonBones *self);
/* dragonbones-animations.c */
void rn_dragonbones_read_animation(RnDragonBones *file, JsonNode *json);
/* Reports the keys that say how to play a rig, which is the Skeleton's to say, or that hold the artist's own data. */
void rn_dragonbones_list_ignored(RnRigDraft *draft, JsonNode *json);

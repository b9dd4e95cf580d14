/* What the parts of the reader of Spine's files share. Spine has +y up, and turns anticlockwise. */
#pragma once

#include "graph/import/rigs/loose.h"

/* How a number of a bone is spelled, and what brings it to our axes. */
typedef struct {
    const char *key;
    float sense;
} RnSpineChannel;

extern const RnSpineChannel rn_spine_channels[RN_BONE_CHANNELS];

/* Reads RRGGBB or RRGGBBAA. What it does not give is 1. */
void rn_spine_read_color(const char *text, float color[RN_SLOT_CHANNELS]);

/* spine-atlas.c. Reads the atlas that goes with the skeleton, if there is one. */
void rn_spine_read_atlas(RnRigDraft *draft);
/* spine-animations.c */
void rn_spine_read_animations(RnRigDraft *draft, JsonNode *root);

/* What hides the screen while the scene changes. */
#pragma once

#include "runtime/render/items.h"

typedef enum {
    RN_CURTAIN_FADE,
    RN_CURTAIN_WIPE_LEFT, /* A wipe is named for the way that its edge goes. */
    RN_CURTAIN_WIPE_RIGHT,
    RN_CURTAIN_WIPE_UP,
    RN_CURTAIN_WIPE_DOWN,
    RN_CURTAIN_CIRCLE,
} RnCurtainStyle;

#define RN_CURTAIN_CHOICES RN_CHOICES("fade", "wipeLeft", "wipeRight", "wipeUp", "wipeDown", "circle")

typedef struct {
    RnCurtainStyle style;
    RnColor color;
    double cover;    /* From 0, for none of the screen, to 1. */
    bool is_opening; /* A wipe then carries on the same way. */
} RnCurtain;

/* Adds it in a layer of its own. A window of no size counts as one of the stage's. */
void rn_curtain_draw(RnCurtain curtain, RnVec2 stage_size, RnVec2 window_size, RnDisplayList *list);

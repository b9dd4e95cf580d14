/* Interactable, for the gestures that reach it and for its built-in reactions. */
#pragma once

#include "runtime/components/motion/motion.h"
#include "runtime/world/component.h"

/* In the order of the choices. */
typedef enum {
    RN_REACTION_NONE,
    RN_REACTION_BOUNCE,
    RN_REACTION_SPARKLE,
    RN_REACTION_SOUND,
    RN_REACTION_SPIN,
    RN_REACTION_COLLECT,
    RN_REACTION_TOGGLE,
} RnReactionKind;

/* A reaction that takes time. */
typedef struct {
    RnReactionKind kind; /* None once it is over. */
    gint64 began;
    RnWobble wobble;
} RnReaction;

typedef struct {
    RnComponent base;
    int hit_area, tap_action;
    bool blocks_behind, tap_only, long_presses, double_taps;
    RnText *sound;
    RnColor sparkle_color;
    RnHandle toggled;

    bool has_first_tap;
    gint64 first_tap; /* The real tick of one that a second could follow. */
    RnReaction reaction;
} RnInteractable;

extern const RnDescriptor rn_interactable_component;

/* `pointer` is in the world, and `own_point` in the object's own space. A second tap within `double_ticks` of the real
 * clock is a double tap too. */
void rn_interactable_tap(RnInteractable *self, RnVec2 pointer, RnVec2 own_point, gint64 double_ticks);
/* Returns whether it takes long presses. */
bool rn_interactable_long_press(RnInteractable *self, RnVec2 pointer);

static inline bool rn_interactable_toggles_itself(const RnInteractable *self) {
    return self->tap_action == RN_REACTION_TOGGLE && self->toggled.bits == 0;
}

/* A sentence for the designer on what keeps every press from an object, or NULL. */
char *rn_explain_unreachable(const RnComponent *component);

/* reactions.c */

void rn_reaction_start(RnInteractable *self, RnVec2 own_point);
void rn_reaction_tick(RnComponent *component);
/* Ends it, and leaves the pose as it would be without it. */
void rn_reaction_stop(RnInteractable *self);

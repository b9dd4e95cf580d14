/* The inside of Sprite Animator. sprite-animator.c describes it and chooses its state, reel.c finds and shows what a
 * state looks like, and locomotion.c reads the way that its object moves. */
#pragma once

#include "runtime/schema/sprite-sheet.h"
#include "runtime/world/component.h"

/* X(name, id, the role whose state stands in for its own) */
#define RN_ROLES(X)             \
    X(IDLE, "idle", IDLE)       \
    X(WALK, "walk", RUN)        \
    X(RUN, "run", WALK)         \
    X(JUMP, "jump", FALL)       \
    X(FALL, "fall", JUMP)       \
    X(LANDING, "landing", IDLE) \
    X(CLIMB, "climb", WALK)     \
    X(DASH, "dash", RUN)        \
    X(WALL_SLIDE, "wallSlide", FALL)

typedef enum {
#define X(name, id, stand_in) RN_ROLE_##name,
    RN_ROLES(X)
#undef X
    RN_ROLE_COUNT
} RnRole;

/* How its object was moving at the last tick. */
typedef struct {
    RnRole role;
    int facing;    /* Among rn_facings. */
    bool is_still; /* On a ladder. */
    bool is_in_air;
    gint64 landing_end;
    RnVec2 position;
} RnLocomotion;

typedef struct {
    RnComponent base;
    RnText *state, *role_states[RN_ROLE_COUNT];
    RnMap *sprites, *sequences;
    double fps, speed, landing_ms, run_share;
    bool is_playing, follows_controller, follows_brain;

    RnText *shown;     /* The state or clip that is on. It differs from `state` after Play Animation. */
    RnText *home;      /* The sprite's own image, whose sheet has the clips. */
    RnText *put_image; /* What it last gave the sprite. Any other is the designer's doing. */
    unsigned step;
    double seconds; /* Into the step. */
    gint64 began;
    bool is_finished;
    RnActivity interlude; /* Of Play Animation. */
    bool interlude_loops, restores;
    RnLocomotion locomotion;
    bool must_choose;      /* What it follows is to be read afresh. */
    guint64 brain_changes; /* How many it has seen. */
    bool is_brains;        /* The state is one that the brain chose. */
} RnAnimator;

/* reel.c */

/* The pictures of a state. It is good until the end of the hook or action that found it. */
typedef struct {
    unsigned count; /* 0 if the state has none. */
    bool loops;
    const RnList *images; /* Each step's; or NULL, and then the rest count. */
    RnText *image;
    const RnSpriteSheet *sheet;
    const RnSpriteClip *clip; /* Without one it is all of the sheet, or the whole image. */
} RnReel;

RnReel rn_reel_find(RnAnimator *animator, const char *state);
double rn_reel_seconds(const RnReel *reel, const RnAnimator *animator);
/* Gives the sprite the animator's step. */
void rn_reel_show(const RnReel *reel, RnAnimator *animator);

/* locomotion.c */

void rn_locomotion_read(RnAnimator *animator);
/* The name of the state that suits a role best, of those that have pictures. The caller releases it. */
RnText *rn_locomotion_choose(RnAnimator *animator, RnRole role);

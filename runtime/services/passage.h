/* A passage from one scene to another: behind a curtain, and perhaps by way of a loading scene. It runs on the real
 * clock. */
#pragma once

#include "runtime/render/curtain.h"
#include "runtime/services/preloads.h"

typedef enum {
    RN_PASSAGE_NONE,
    RN_PASSAGE_CLOSING, /* It stays shut until the scene is loaded. */
    RN_PASSAGE_OPENING,
    RN_PASSAGE_LOADING, /* The loading scene is in full view. */
} RnPassagePhase;

typedef struct {
    RnPassagePhase phase;
    RnCurtain curtain;
    double step, previous_cover; /* How far the curtain goes in a tick, and where it was a tick ago. */
    char *target;                /* NULL once it has been entered. */
    char *stop;                  /* The loading scene, until that has been entered. */
    bool is_at_stop;
    gint64 least_ticks, ticks_at_stop;
    RnPreloads *preloads;
} RnScenePassage;

typedef struct {
    const char *target, *loading_scene; /* The second may be NULL. */
    double least_seconds;               /* That the loading scene is in full view. */
    RnCurtainStyle style;
    RnColor color;
    double seconds; /* To close and open again. */
} RnPassagePlan;

void rn_passage_init(RnScenePassage *passage);
void rn_passage_clear(RnScenePassage *passage);

/* Takes the place of any that is under way, from as far as that one's curtain has come. */
void rn_passage_begin(RnScenePassage *passage, RnWorld *world, const RnPassagePlan *plan);
/* Gives up its destination, and opens the curtain. */
void rn_passage_abandon(RnScenePassage *passage);
/* A real tick. Returns whether the passage has just ended. */
bool rn_passage_advance(RnScenePassage *passage, RnWorld *world);
/* How far the loading scene is from being left, from 0 to 1. */
double rn_passage_progress(const RnScenePassage *passage);
void rn_passage_draw(const RnScenePassage *passage, const RnWorld *world, RnDisplayList *list, double blend);
guint64 rn_passage_hash(const RnScenePassage *passage, guint64 hash);

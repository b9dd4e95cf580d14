/* Flashes: the tracers, sparks and fireballs that show a fight with no art of the designer's. They outlast what made
 * them, and play never depends on them. */
#pragma once

#include "runtime/world/component.h"

typedef enum {
    RN_FLASH_TRACER, /* From `at`, `along` its way. */
    RN_FLASH_SPARKS, /* At `at`, of a shot that was going `along`. */
    RN_FLASH_BLAST,  /* Around `at`, as far as `along.x`. */
} RnFlashKind;

typedef struct {
    RnFlashKind kind;
    RnColor color;
    RnVec2 at, along;
    gint64 born, born_really; /* On the game's clock, and on the real one. */
} RnFlash;

enum {
    RN_MAX_FLASHES = 512
};

/* A ring, in which the newest replaces the oldest. */
typedef struct {
    RnFlash items[RN_MAX_FLASHES];
    guint64 count;
} RnFlashes;

/* `now` is between ticks. */
void rn_flashes_draw(const RnFlashes *flashes, double now, RnDisplayList *list);

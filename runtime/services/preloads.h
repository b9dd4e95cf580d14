/* Preloading scenes: decoding their images and sounds a few each tick, ahead of their first use.
 *
 * Progress follows from ticks and the files' sizes alone, so it is the same on any machine, heard and drawn or not. */
#pragma once

#include "runtime/world/world.h"

typedef struct RnPreloads RnPreloads;

RnPreloads *rn_preloads_new(void);
void rn_preloads_free(RnPreloads *preloads);

/* Does nothing for a scene that has been asked for already. */
void rn_preloads_add(RnPreloads *preloads, RnWorld *world, const char *scene);
/* One real tick's share of the work. It is for the scene `pressing`, which may be NULL, before any other. */
void rn_preloads_advance(RnPreloads *preloads, RnWorld *world, const char *pressing);
/* From 0, also for a scene that has not been asked for, to 1. */
double rn_preloads_progress(const RnPreloads *preloads, const char *scene);
guint64 rn_preloads_hash(const RnPreloads *preloads, guint64 hash);
/* Images belong to whoever draws, so they wait here. Borrows the next one's path, or gives NULL. */
const char *rn_preloads_take_image(RnPreloads *preloads);

/* The same for a world's. */
const char *rn_world_take_preloaded_image(RnWorld *world);

/* Flow that uses the catalog's members with values that functions of the graph choose. */
#pragma once

#include "runtime/world/world.h"

/* Functions that the statements call. The graph adds `n(): number` and `thing(): object`. */
extern const char awkward_functions[];
/* The file "dot.svg", which they may name. */
extern const char awkward_image[];
/* For "a.timeline.json". It changes its own player, and its values are at the ends of their ranges. */
extern const char awkward_timeline[];
/* For "a.tmx". It has a wall, a ledge, a ladder, and an entity whose property refers to itself. */
extern const char awkward_level[];
extern const char awkward_rig[]; /* "a.json": a skeleton of two bones. */

/* Adds, as new strings, a statement for each field that can be set. */
void awkward_add_writes(GPtrArray *statements, const RnDescriptor *descriptor);
/* The same for each action, condition and value. Those of a service that take nothing are left out. */
void awkward_add_calls(GPtrArray *statements, const RnDescriptor *descriptor);
/* The JSON members that a component needs before it does anything. */
const char *awkward_starting_fields(const RnDescriptor *descriptor);

/* Every pose must be finite. What a component works out may overflow, as any sum in Flow may, but must not be NaN. */
void assert_world_is_sane(RnWorld *world);

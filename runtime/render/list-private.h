/* The inside of a display list, for the files of this folder that fill one. */
#pragma once

#include "runtime/render/items.h"
#include "runtime/render/lights.h"

struct RnDisplayList {
    RnView view;
    GArray *placements, *items;
    GArray *id_offsets;
    GArray *lights, *blockers;
    GArray *looks; /* One for each shot, or none if they all change nothing. */
    GByteArray *arena;
    GPtrArray *stopwatches;

    /* These matter only while it is being filled. */
    GPtrArray *layer_names;
    bool keeps_all, shows_physics;
    bool has_groups;
    bool lifts; /* The object that is being drawn. */
    bool glows; /* What its component adds. */
    /* How far rn_display_list_next_sight() has come. */
    unsigned shot;
    bool sees_all;
};

/* A list is emptied, given each object's placement followed by its items, and then put in order. `id` may be NULL. */
void rn_display_list_empty(RnDisplayList *list);
void rn_display_list_place(RnDisplayList *list, const RnPlacement *placement, const char *id);
void rn_display_list_finish(RnDisplayList *list, const RnWorld *world, double blend);

/* grouping.c. The elements of `items` must start with an RnItem. */
void rn_display_list_sort_groups(RnDisplayList *list, const RnWorld *world, double blend);

/* Copies bytes into the arena, aligned for any use and followed by a NUL. Gives their offset, which is 0 only for the
 * empty string. */
size_t rn_display_list_keep(RnDisplayList *list, const void *bytes, size_t size);
size_t rn_display_list_keep_string(RnDisplayList *list, const char *string);

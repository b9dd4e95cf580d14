/* Tags: each name or group, with the objects that carry it, so that a search costs no more than its answer. */
#pragma once

#include "vm/text.h"

#include <glib.h>

typedef struct RnObject RnObject;

typedef struct {
    RnText *text;
    GPtrArray *members; /* In creation order. Destroyed objects stay until the tick's removals. */
    GHashTable *table;
    unsigned holders; /* Members, and others that keep it from being freed. */
    bool needs_sweep;
} RnTag;

GHashTable *rn_tag_table_new(void);
/* NULL if nothing holds such a tag. */
RnTag *rn_tag_find(GHashTable *table, const RnText *text);
/* Finds or makes a tag, and holds it. Gives NULL when the heap is exhausted. */
RnTag *rn_tag_hold(RnHeap *heap, GHashTable *table, RnText *text);
void rn_tag_release(RnHeap *heap, RnTag *tag);

/* A member holds its tag. */
void rn_tag_add(RnHeap *heap, RnTag *tag, RnObject *object);
void rn_tag_remove(RnHeap *heap, RnTag *tag, RnObject *object);
/* Drops the members that are gone, in one pass. The caller releases the tag for each. */
void rn_tag_sweep(RnTag *tag);

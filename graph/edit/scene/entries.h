/* Entries that are in no document yet: making them, and fitting them to the one that they go into. For graph/edit. */
#pragma once

#include "graph/scene/pose.h"

/* A copy of an object and its descendants. Instances stay instances, unless `unlinks` is set for this one. A part is
 * always copied with all its values. */
JsonObject *rn_entry_copy(RnSceneObject *object, bool unlinks);
/* Gives an entry the pose that `matrix` leads to the world by, under a parent with the matrix `outer`. */
void rn_entry_place(JsonObject *entry, cairo_matrix_t matrix, cairo_matrix_t outer);
/* From its own space to its parent's. */
cairo_matrix_t rn_entry_matrix(JsonObject *entry);
/* An id that is made of a name, and may be taken. */
char *rn_id_from_name(const char *name);

/* Gives JsonObjects ids that the tree lacks, with references among them following, and numbers the names of the
 * outermost where those are taken. */
void rn_entries_adopt(const GPtrArray *entries, const RnSceneTree *tree);
/* Gives new ids to just those that are copies of the tree's parts. Returns the new ids by the old. */
GHashTable *rn_entries_rename_parts(const GPtrArray *entries, const RnSceneTree *tree);
/* Fails if an entry under `parent` would take the tree over a limit, or put a prefab inside itself. `count` is how many
 * objects the tree has with those checked so far. */
bool rn_entry_check_fits(JsonObject *entry, const RnSceneTree *tree, const RnSceneObject *parent, unsigned *count,
                         GError **error);
bool rn_check_depth(unsigned depth, GError **error);

/* Commands that add, remove and rearrange the objects of a scene or prefab. They take objects of one tree, change its
 * document, and leave the tree out of date. A NULL parent is the top of a scene, or a prefab's own object.
 *
 * Those that make objects give the outermost new ids, or NULL with the reason why they cannot. What a refused command
 * has done so far is the caller's to take back, with the step. */
#pragma once

#include "graph/edit/scene/fields.h"
#include "graph/scene/pose.h"

/* Adds copies of entries whose poses are in the world, moved by `shift`. Ids that are taken are replaced, and
 * references among the entries follow. */
GPtrArray *rn_edit_insert_objects(RnEdit edit, RnSceneTree *tree, RnSceneObject *parent, JsonArray *entries,
                                  RnVec2 shift, GError **error);
/* Each copy goes into its original's parent. */
GPtrArray *rn_edit_duplicate_objects(RnEdit edit, const GPtrArray *objects, RnVec2 shift, GError **error);
/* Removes their children too. */
bool rn_edit_remove_objects(RnEdit edit, const GPtrArray *objects, GError **error);

/* Puts them into `parent`, ahead of its child `before` or else last. They stay where they are in the world. */
bool rn_edit_move_objects(RnEdit edit, const GPtrArray *objects, RnSceneObject *parent, RnSceneObject *before,
                          GError **error);
/* Makes each the last or first of its siblings, which is drawn over or under the others. */
bool rn_edit_restack_objects(RnEdit edit, const GPtrArray *objects, bool to_front, GError **error);
/* Puts them into a new object at their middle. */
GPtrArray *rn_edit_group_objects(RnEdit edit, const GPtrArray *objects, const char *name, GError **error);
/* Puts an object's children in its place. It goes unless it has components. Gives their ids. */
GPtrArray *rn_edit_ungroup_object(RnEdit edit, RnSceneObject *group, GError **error);

/* The clipboard's text is a scene of the objects, with their poses in the world. */
char *rn_objects_to_text(const GPtrArray *objects);
/* The entries of such a text, or NULL if it is none. */
JsonArray *rn_objects_from_text(const char *text);
/* The middle of the entries' positions. */
RnVec2 rn_entries_center(JsonArray *entries);

/* For graph/edit: fails for a prefab's own object and for the parts of an instance, which have no place to leave. */
bool rn_check_movable(const GPtrArray *objects, GError **error);

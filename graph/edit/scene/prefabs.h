/* Commands for prefabs and their instances. Like those of objects.h, they leave the tree out of date. */
#pragma once

#include "graph/edit/scene/objects.h"

/* Moves objects into a new prefab at `path`, and leaves an instance in their place. Several are grouped first.
 * References from the rest of the document follow. Gives the instance's id. */
GPtrArray *rn_edit_make_prefab(RnEdit edit, RnProject *project, const GPtrArray *objects, const char *path,
                               GError **error);
/* Adds an instance at a point of the world. */
GPtrArray *rn_edit_add_instance(RnEdit edit, RnSceneTree *tree, const char *path, RnVec2 at, GError **error);
/* The outermost instances that objects are, or are parts of. */
GPtrArray *rn_instances_of(const GPtrArray *objects);
/* Makes plain objects of those instances and their parts. The parts get ids of their own, which references follow. */
void rn_edit_unlink_instances(RnEdit edit, const GPtrArray *objects);

/* One way in which an instance differs from its prefab. */
typedef struct {
    RnSceneObject *object;
    const char *component; /* NULL for a field of the object itself. */
    const char *field;     /* NULL for a whole component, which was added or else removed. */
} RnOverride;

/* Of RnOverride, whose strings are interned. An instance's position and name are always its own, and do not count. */
GArray *rn_instance_list_overrides(RnSceneObject *instance);
/* Whether a field has a value of the object's own in place of one from a prefab. */
bool rn_scene_object_overrides(const RnSceneObject *object, const char *component, const char *field);

void rn_edit_revert_override(RnEdit edit, RnOverride override);
/* Moves it into the prefab, and so gives it to every instance. */
void rn_edit_apply_override(RnEdit edit, RnOverride override);
/* These take an instance. Reverting also drops the overrides of parts that the prefab no longer has. */
void rn_edit_revert_instance(RnEdit edit, RnSceneObject *instance);
void rn_edit_apply_instance(RnEdit edit, RnSceneObject *instance);

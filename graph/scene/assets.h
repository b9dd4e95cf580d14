/* The files that an object's components name, found by their fields' hints. Paths are borrowed from the object. */
#pragma once

#include "graph/scene/values.h"

/* A new array, with a path for each component that has a field with the hint. It is "" where that names none. */
GPtrArray *rn_scene_object_list_assets(const RnSceneObject *object, RnHint hint);
/* The file of its skeleton, or NULL. */
const char *rn_scene_object_rig_source(const RnSceneObject *object);
/* The image whose frames it shows, or NULL. */
const char *rn_scene_object_sheet_image(const RnSceneObject *object);

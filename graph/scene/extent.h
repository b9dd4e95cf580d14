/* Objects that are as large as the map that they show, whatever their own width and height. */
#pragma once

#include "graph/draw/geometry.h"
#include "graph/scene/tree.h"

/* The box of its tile map or level, in its own space. Returns false if it shows neither. `box` may be NULL. */
bool rn_scene_object_extent(const RnSceneObject *object, RnRect *box);

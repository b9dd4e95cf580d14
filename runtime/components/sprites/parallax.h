/* What Sprite Renderer needs of Parallax. */
#pragma once

#include "runtime/render/items.h"

/* Adds a sprite's item wherever the object's Parallax has it for each camera. Returns false if it has none. `period` is
 * the distance between its repeats. */
bool rn_parallax_add(const RnObject *object, RnDisplayList *list, const RnItem *item, RnVec2 period, double blend);

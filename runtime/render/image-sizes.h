/* What a world knows of its images, without decoding them. Each is looked at once. */
#pragma once

#include "runtime/schema/sprite-sheet.h"
#include "runtime/world/world.h"

/* The world's own table. */
GHashTable *rn_image_sizes_new(void);

/* Gives zero, after reporting it, for an image that is missing, damaged or over the limit. The empty path gives zero
 * too. */
RnVec2 rn_world_image_size(RnWorld *world, const RnText *path);
/* How an image is cut up, or NULL. It lasts until a live edit, so keep it no longer than a hook or an action. */
const RnSpriteSheet *rn_world_sprite_sheet(RnWorld *world, const RnText *path);
/* Only reports. A world that has nobody to report to, like the one on the editor's stage, is spared the work. */
void rn_world_check_image(RnWorld *world, const RnText *path);

/* Which pixels of a game's images are solid. An image is decoded when it is first asked about, drawn or not. */
#pragma once

#include "runtime/schema/package.h"
#include "vm/value.h"

typedef struct RnMasks RnMasks;

RnMasks *rn_masks_new(void);
void rn_masks_free(RnMasks *masks);

/* `point` is in shares of the image's sides. One that cannot be read is solid all over, as its placeholder is. */
bool rn_masks_is_solid(RnMasks *masks, RnPackage *package, const char *path, RnVec2 point);

/* What a project's sprite sheets and skeletons hold. Each call reads the file afresh, and gives what it makes. */
#pragma once

#include "graph/project/project.h"
#include "runtime/schema/package.h"
#include "runtime/schema/rig.h"
#include "runtime/schema/sprite-sheet.h"

/* NULL if the image has no sheet, or cannot be read. */
RnSpriteSheet *rn_load_sprite_sheet(const RnProject *project, const char *image);
/* That of a frame; or with no such frame, of a sheet's first or else the whole image. Zero if it cannot be read. Both
 * strings may be NULL. */
RnVec2 rn_sprite_size(const RnProject *project, const char *image, const char *frame);

/* Converts a file into `package`, with its images. NULL if it is no skeleton. */
RnRig *rn_load_rig(const RnProject *project, const char *path, RnPackage *package);

/* Sprite sheets in the editor. */
#pragma once

#include "runtime/schema/sprite-sheet.h"
#include "ui/workspace/workspace.h"

#include <gtk/gtk.h>

/* Opens the window in which an image is cut into frames and given clips, over the one that `owner` is in. */
void rn_sheet_editor_show(void *owner, RnWorkspace *workspace, const char *image);

/* NULL if the image has no sheet, or cannot be read. */
RnSpriteSheet *rn_load_sprite_sheet(const RnProject *project, const char *image);
/* That of a frame; or with no such frame, of a sheet's first or else the whole image. Zero if it cannot be read. Both
 * strings may be NULL. */
RnVec2 rn_sprite_size(const RnProject *project, const char *image, const char *frame);

/* Rows for RN_HINT_FRAME and RN_HINT_CLIP. */
GPtrArray *rn_suggest_frames(RnWorkspace *workspace);
GPtrArray *rn_suggest_clips(RnWorkspace *workspace);

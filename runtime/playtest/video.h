/* Rendering a replay as a WebM video with its sound. */
#pragma once

#include "runtime/playtest/tape.h"

#define RN_VIDEO_SUFFIX ".webm"

/* Each step is a frame, of the size of the first scene's stage. A failure leaves any file at `path` as it was. */
bool rn_tape_render(const RnTape *tape, const RnCatalog *catalog, const char *path, RnHeadway headway, GError **error);

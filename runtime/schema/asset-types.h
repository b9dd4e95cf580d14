/* What kind of asset a file is, which its ending tells. */
#pragma once

#include "runtime/schema/descriptor.h"

/* RN_HINT_IMAGE, _SOUND, _FONT, _TABLE or _LEVEL; or else RN_HINT_NONE. */
RnHint rn_asset_hint(const char *path);
/* The endings of the assets that have a hint, in lower case; or NULL. The list ends with NULL. */
const char *const *rn_asset_endings(RnHint hint);

/* The game's own translations, for components that show text. */
#pragma once

#include "runtime/world/world.h"

/* Borrows the text of a key in the current language, or else in one that it falls back on; or gives `key` itself. It
 * allocates nothing, and the text lasts until the world's code is edited. */
const char *rn_locale_lookup(const RnWorld *world, const char *key);

/* The files by which a desktop and a software centre know a game. */
#pragma once

#include "graph/export/payload.h"
#include "graph/export/publication.h"

/* The program in the sandbox that starts the game. */
#define RN_SANDBOX_COMMAND "play"

GBytes *rn_desktop_entry(const RnPublication *game);
GBytes *rn_metainfo(const RnPublication *game, bool uses_gamepads);
/* The same as a software centre's catalog of one game, whose Flatpak has the name `ref`. It is compressed with gzip. */
GBytes *rn_metainfo_catalog(const RnPublication *game, bool uses_gamepads, const char *ref);

/* Live edits: changing the game that a world plays, while it plays. docs/debugging.md says what carries over. */
#pragma once

#include "runtime/world/world.h"

/* Call it between steps, once the start has run. The next step is then an interlude, in which no time passes and what
 * the edit set off is delivered. Unless `runner` is none, that includes the handler of RN_CONSOLE_MESSAGE on it.
 *
 * It fails, and changes nothing, if the package cannot be played or has other globals. Notes on what could not be kept
 * are reported as RN_PROBLEM_LIVE_EDIT. */
bool rn_world_edit(RnWorld *world, RnPackage *package, RnHandle runner, GError **error);

/* Its two halves. The world has its new package already. */
void rn_world_replace_code(RnWorld *world);
void rn_world_follow_scenes(RnWorld *world, const RnPackage *before);

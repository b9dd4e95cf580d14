/* For a driver whose world is only ever a guest. Unlike room.h, it can be included beside the editor's headers. */
#pragma once

#include "runtime/world/world.h"

/* Before the first step: empties the scene, and has the world play nothing but its local globals until it is a guest.
 * Recordings know nothing of this. */
void rn_world_await_host(RnWorld *world);
/* The first holds until it has the host's scene, and the second from then until it leaves or loses the host. */
bool rn_world_is_joining(const RnWorld *world);
bool rn_world_is_joined(const RnWorld *world);

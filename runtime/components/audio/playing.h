/* How components get and play their sounds. */
#pragma once

#include "runtime/audio/sounds.h"
#include "runtime/world/component.h"

/* Borrows a sound, or gives NULL after warning of why it cannot be played. */
RnSound *rn_component_need_sound(const RnComponent *component, const char *path);
/* Plays a sound once, here and for a host's guests. A NULL or empty path is silence. */
void rn_component_play_sound(const RnComponent *component, const char *path);
/* Has a host's guests play a sound once, which a component on a shared object has played here. */
void rn_guests_play_sound(const RnObject *cause, const char *path);

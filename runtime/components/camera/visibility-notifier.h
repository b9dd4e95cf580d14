/* What the View service needs of Visibility Notifier. */
#pragma once

#include "runtime/world/component.h"

/* A service's `tick` hook. The notifiers cannot look for themselves, since they stop when they pause their objects. */
void rn_visibility_notifiers_watch(RnWorld *world, void *state);

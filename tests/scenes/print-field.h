/* Looking into a world that is being played. */
#pragma once

#include "runtime/world/world.h"

/* A field of a scene's object, printed; or NULL if there is no such object, component or field. */
char *print_field(RnWorld *world, const char *id, const char *component, const char *field);

/* Fields that a designer names in a text, for what follows or changes any field: bars, tweens and bound texts.
 *
 *   x                  the object's own
 *   health.hp          its component's or graph's; timer#reload.remaining with a label
 *   Game.score         a global graph's
 *   Audio.volume       a service's */
#pragma once

#include "runtime/world/fields.h"

/* It is good until the end of the tick. */
typedef struct {
    RnWorld *world;
    const RnComponentType *type;
    const RnField *field;
    void *holder;
} RnFieldPlace;

/* Returns false if there is no such field. `object` may be NULL. It allocates nothing. */
bool rn_field_place_find(RnWorld *world, RnObject *object, const char *path, RnFieldPlace *place);
/* An owned value as Flow sees it, of the field's type. So a choice is a text. */
RnValue rn_field_place_read(const RnFieldPlace *place);
/* Takes a borrowed value of the same kind, and brings it into the field's range. Returns false, having changed nothing,
 * if the field can only be read or the value is no choice of it or is not finite. */
bool rn_field_place_write(const RnFieldPlace *place, RnValue value);

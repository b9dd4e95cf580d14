/* Shadows: what the guests have been told of each object. Bringing one up to date writes the records that do the same
 * for them. */
#pragma once

#include "runtime/net/wire.h"
#include "runtime/world/scene.h"

typedef struct RnShadows RnShadows;

/* The guests are taken to know nothing. Records go to `out`, which it borrows. */
RnShadows *rn_shadows_new(RnWorld *world, GByteArray *out);
void rn_shadows_free(RnShadows *self);

/* Goes through everything. `motion` gets packets, as GByteArray. Unless it `is_thorough`, fields are rationed. */
void rn_shadows_update(RnShadows *self, bool is_thorough, GPtrArray *motion);
/* Goes through the objects that are new, and one more if that is not NULL. */
void rn_shadows_catch_up(RnShadows *self, RnObject *object);
/* The guests are to keep their copies of an object that is going. */
void rn_shadows_spare(RnShadows *self, const RnObject *object);

/* What AI Mover needs of Cover. */
#pragma once

#include "runtime/movement/solids.h"

extern const RnDescriptor rn_cover_component;

/* The object of the best cover within `radius` that has room, or NULL. */
RnObject *rn_cover_find(const RnObject *seeker, double radius);
/* Takes a place, or keeps the one that it has, and gives where to stand. Returns false if it cannot. */
bool rn_cover_claim(RnObject *cover, const RnObject *claimant, RnVec2 threat, RnVec2 *spot);
/* These do nothing to an object that is NULL or has no Cover. */
bool rn_cover_is_claimed_by(const RnObject *cover, const RnObject *claimant);
void rn_cover_release(RnObject *cover, const RnObject *claimant);

/* The point that is `standoff` clear of a hull, on the side away from a threat. */
RnVec2 rn_spot_behind(const RnHull *hull, RnVec2 position, RnVec2 threat, double standoff);

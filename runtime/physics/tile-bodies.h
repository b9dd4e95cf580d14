/* Tile maps in the simulation. A map is given to it in chunks, and only where some other body comes near. */
#pragma once

#include "runtime/physics/contacts.h"
#include "runtime/tiles/map.h"

/* Follows a plan, once the body has been given that plan's outline. */
void rn_tile_body_plan(RnBody *body, const RnBodyPlan *plan);
/* For a body that is being removed. */
void rn_tile_body_forget(RnBody *body);
/* Some cells of the object's map collide differently. */
void rn_tile_body_invalidate(RnObject *object, RnSpan span);

/* Gives the simulation the tiles that the coming step may need. Bodies must be up to date. */
void rn_tile_bodies_supply(RnPhysics *physics);
/* Gives it the tiles within some bounds of the world, for a query. Returns the work, to charge to the budget. */
size_t rn_tile_bodies_supply_within(RnPhysics *physics, RnBounds bounds);

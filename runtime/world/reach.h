/* Who runs what, and who may change it, while players share a game over a network.
 *
 * An object is *shared*, so that guests get the host's; or *local*, so that each machine has its own. It is local if
 *   - a component of it has RN_REACH_LOCAL, as a camera does, and it has no Network Owner;
 *   - it is part of the interface, and has a local graph;
 *   - a local graph made it; or
 *   - it began inside a local object.
 * A component is *dormant* on a guest if only the host runs it. It never starts, and the host writes its fields. */
#pragma once

#include "runtime/world/runs.h"

/* For a component that is being attached, and that may make its object local. */
void rn_component_claim_locality(const RnComponent *component);

/* Whether the running code is a local graph's. */
bool rn_world_acts_locally(const RnWorld *world);
/* Whether the running code may change an object, a component or a service. If it may not, this warns. */
bool rn_world_may_change(RnWorld *world, const RnComponentType *type, const void *holder);
/* The same for a call of an action, whose arguments have been accepted. */
bool rn_world_may_call(const RnComponentType *type, const RnMember *member, const void *holder, const RnCall *call);

/* Makes a world a guest's, whose globals then fall asleep; or ends that, so that they start afresh with the next scene.
 */
void rn_world_set_guest(RnWorld *world, bool is_guest);

/* A dormant component cannot work its computed fields out, so it keeps what the host has told it of them. The first
 * borrows its value, and the second gives an owned one. */
void rn_component_tell(RnComponent *component, const RnField *field, RnValue value);
RnValue rn_component_told(const RnComponent *component, const RnField *field);
void rn_component_forget_told(RnWorld *world, const RnComponent *component);

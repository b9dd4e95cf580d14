/* Who owns an object: the player of the nearest Network Owner on it or above it. */
#pragma once

#include "runtime/world/component.h"

typedef struct {
    RnComponent base;
    bool is_owner_only;
    double player;
} RnNetworkOwner;

extern const RnDescriptor rn_network_owner_component;

/* 0 if nobody does. */
unsigned rn_object_owner(const RnObject *object);
/* Whether it is owned by a player at another machine. */
bool rn_object_is_anothers(const RnObject *object);
/* Adds a Network Owner if need be, which may fail the run. */
void rn_object_set_owner(RnObject *object, unsigned player);
/* Whether the host runs its network actions for that player. */
bool rn_object_takes_requests_of(const RnObject *object, unsigned player);
/* The objects whose own Network Owner has that player, which `releases` then takes from them. */
RnList *rn_world_list_owned(RnWorld *world, unsigned player, bool releases);

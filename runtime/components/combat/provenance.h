/* Provenance: who is behind a shot or a blast. It passes from a shooter to its shell, and from that to what it spawns.
 */
#pragma once

#include "runtime/world/component.h"

/* The team is noted at the time of the shot, since the shooter may be gone when it lands. */
typedef struct {
    RnHandle owner;
    RnText *team;
} RnProvenance;

/* The start of Ballistic's and Area Damage's structs. */
typedef struct {
    RnComponent base;
    RnProvenance provenance;
} RnMunition;

extern const RnDescriptor rn_ballistic_component, rn_area_damage_component;

/* The nearest of the object and its parents that is on a team, or else itself. So a turret fights for its tank. */
const RnObject *rn_object_wielder(const RnObject *object);
/* Borrows the provenance of what the object spawns. */
RnProvenance rn_object_provenance(const RnObject *object);
/* Gives it to the munitions of an object and its descendants. */
void rn_object_set_provenance(RnObject *object, RnProvenance provenance);

/* The `attach` hook. A graph that is running is the one that spawns the munition. */
void rn_munition_attach(RnComponent *component);
/* Who is credited with its damage: its owner, or without one its own object. */
RnHandle rn_munition_source(const RnMunition *munition);
/* Whether an object is its owner, or is on its side. Without a provenance, it is on its own object's side. */
bool rn_munition_is_friend(const RnMunition *munition, const RnObject *object);
void rn_munition_act_set_owner(void *munition, RnCall *call);

// clang-format off
#define RN_MUNITION_FIELDS \
    {{"ownerId", N_("Owner"), N_("Who fired or spawned it, and is the source of its damage."), &rn_type_object}, \
     .offset = offsetof(RnMunition, provenance.owner), .output = true}, \
    {{"ownerTeam", N_("Owner’s Team"), N_("The team that its owner was on at the time."), &rn_type_text}, \
     .offset = offsetof(RnMunition, provenance.team), .output = true}

#define RN_MEMBER_SET_OWNER \
    {"setOwner", N_("Set Owner"), N_("Says who is behind it, and so whose side it is on."), "shooter", \
     .parameters = RN_PARAMETERS({"owner", N_("Owner"), NULL, &rn_type_object}), .act = rn_munition_act_set_owner}
// clang-format on

/* Teams, as far as they count as groups. The Team component has the rest. */
#pragma once

#include "runtime/world/component.h"

/* What an object's `team` points to. */
typedef struct {
    RnComponent base;
    RnText *name;
    RnTag *tag; /* Keeps one copy of the name for the whole team, so that comparing sides stays in the cache. */
} RnTeam;

/* Borrows the name of its team, or gives NULL if it is on none. The object may be NULL. */
RnText *rn_object_team(const RnObject *object);
/* Whether an object is in the group, or on the team, of that name. The empty name takes in everyone. */
bool rn_object_belongs_to(const RnObject *object, const RnText *name);

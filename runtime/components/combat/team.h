/* What other components need of Team. */
#pragma once

#include "runtime/world/teams.h"

/* A sentence for the designer if no object but this one belongs to that group or team, else NULL. */
char *rn_group_explain_absence(const RnObject *object, const RnText *name);
/* Whether both are on teams, and those are the same, or with `allies` false, different. */
bool rn_objects_are_sided(const RnObject *a, const RnObject *b, bool allies);
/* The nearest living ally or enemy within `radius`, which may be infinite; or NULL. */
RnObject *rn_object_find_nearest_sided(const RnObject *object, bool allies, double radius);
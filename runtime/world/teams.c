#include "runtime/world/teams.h"

RnText *rn_object_team(const RnObject *object) {
    const RnTeam *team = object ? (const RnTeam *)object->team : NULL;
    return team && team->base.active && rn_length(team->name) > 0 ? team->name : NULL;
}

bool rn_object_belongs_to(const RnObject *object, const RnText *name) {
    return rn_length(name) == 0 || rn_object_in_group(object, name) || rn_text_equal(rn_object_team(object), name);
}

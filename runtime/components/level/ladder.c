#include "runtime/components/level/ladder.h"

#include "runtime/world/state.h"

bool rn_ladders_find(RnWorld *world, RnBounds climber, double *top) {
    const GPtrArray *all = rn_world_instances(world, &rn_ladder_component);
    climber.low.x = climber.high.x = (climber.low.x + climber.high.x) / 2;
    *top = INFINITY;
    for (unsigned i = 0; i < all->len; i++) {
        const RnComponent *ladder = all->pdata[i];
        RnBounds bounds =
            rn_bounds_around(rn_object_world_position(ladder->object), rn_object_half_size(ladder->object));
        if (ladder->active && !ladder->object->own.done && rn_bounds_meet(bounds, climber))
            *top = fmin(*top, bounds.low.y);
    }
    return *top < INFINITY;
}

const RnDescriptor rn_ladder_component = {
    .id = "ladder",
    .label = N_("Ladder"),
    .help = N_("A Platformer Controller climbs the object’s box with up and down, and leaves it with a jump. Climbing "
               "passes through one-way platforms."),
    .category = N_("Level"),
    .icon = "view-list-symbolic",
    .fields = (const RnField[]){RN_FIELD_ENABLED, {{0}}},
    .size = sizeof(RnComponent),
};

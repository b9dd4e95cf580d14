#include "runtime/components/level/pushable.h"

#include "runtime/components/tiles/grid-controller.h"
#include "runtime/physics/bodies.h"

enum {
    LONGEST_ROW = 32
};

typedef struct {
    RnComponent base;
    double speed;
    bool is_on_grid;
} Pushable;

double rn_pushable_speed(const RnObject *object) {
    const Pushable *self = rn_object_get_active(object, &rn_pushable_component);
    return self ? self->speed : 0;
}

static bool shove(RnObject *object, RnVec2 by, const RnObject *pusher, unsigned depth) {
    RnSweeper sweeper;
    RnBump bump;
    RnVec2 way = rn_vec2_direction(by);
    rn_sweeper_begin(&sweeper, object, true);
    sweeper.filter.ignored[1] = pusher;
    if (rn_sweeper_advance(&sweeper, &by, &bump)) {
        if (bump.object && rn_pushable_speed(bump.object) > 0 && depth < LONGEST_ROW)
            shove(bump.object, by, object, depth + 1);
        rn_sweeper_glide(&sweeper, by);
    }
    rn_sweeper_finish(&sweeper);
    return rn_vec2_dot(rn_vec2_subtract(sweeper.position, sweeper.start), way) > 1e-6;
}

bool rn_pushable_shove(RnObject *object, RnVec2 by, const RnObject *pusher) {
    return shove(object, by, pusher, 1);
}

/* Among grid movers it keeps to the middle of a cell, and only they move it. */
static void start(RnComponent *component) {
    RnBoard board;
    if (!rn_grid_scene_board(component->object->world, &board))
        return;
    ((Pushable *)component)->is_on_grid = true;
    component->dirty |= RN_DIRTY_MOTION;
    rn_board_place(&board, component->object, rn_board_spot_of(&board, component->object));
}

static void plan_body(RnComponent *component, RnBodyPlan *plan) {
    plan->moves_itself |= ((Pushable *)component)->is_on_grid;
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"speed", N_("Speed"), N_("How fast it is pushed, as a part of the pusher’s top speed."), &rn_type_number,
      RN_UNIT_TIMES, RN_HINT_SLIDER, .maximum = 1, .default_number = 0.6},
     .offset = offsetof(Pushable, speed)},
    {{0}},
};

const RnDescriptor rn_pushable_component = {
    .id = "pushable",
    .label = N_("Pushable"),
    .help = N_("Players push it by walking into it, and it pushes others of its kind until a wall stops them."),
    .category = N_("Level"),
    .icon = "package-x-generic-symbolic",
    .fields = fields,
    .cautions = RN_CAUTIONS({N_("Without a collider or a shape, only a Grid Controller can push it."), NULL,
                             RN_CHOICES("collider2d", "shape2d")}),
    .size = sizeof(Pushable),
    .hooks = &(const RnComponentHooks){.start = start, .plan_body = plan_body},
};

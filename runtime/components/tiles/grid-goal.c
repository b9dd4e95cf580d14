#include "runtime/components/level/pushable.h"
#include "runtime/components/tiles/grid-controller.h"
#include "runtime/world/state.h"

typedef struct {
    RnComponent base;
    RnText *group;
    RnHandle crate;
} Goal;

enum {
    FILLED,
    EMPTIED,
    SOLVED
};

static bool is_crate_for(const RnObject *object, const void *goal) {
    const RnText *group = ((const Goal *)goal)->group;
    return rn_object_get_active(object, &rn_pushable_component) && !object->own.done &&
           (rn_text_byte_count(group) == 0 || rn_object_in_group(object, group));
}

/* Only one that has come to the middle of the cell counts. */
static RnHandle find_crate(const Goal *self) {
    const double hair = 0.01;
    RnObject *object = self->base.object;
    RnBoard board;
    rn_grid_scene_board(object->world, &board);
    RnVec2 center = rn_board_center(&board, rn_board_spot_of(&board, object));
    if (!isfinite(center.x + center.y))
        return RN_NONE;
    return rn_object_handle(rn_world_find_nearest(object->world, center, hair, is_crate_for, self));
}

static bool is_full(const Goal *self) {
    return self->crate.bits != RN_NONE.bits;
}

static unsigned count_empty(const Goal *self) {
    const GPtrArray *all = self->base.type->instances;
    unsigned count = 0;
    for (unsigned i = 0; i < all->len; i++) {
        const Goal *goal = all->pdata[i];
        count += goal->base.active && !is_full(goal);
    }
    return count;
}

/* One push may take a crate from a goal that has yet to look. */
static bool is_solved(const Goal *self) {
    const GPtrArray *all = self->base.type->instances;
    for (unsigned i = 0; i < all->len; i++) {
        const Goal *goal = all->pdata[i];
        if (goal->base.active && (!is_full(goal) || find_crate(goal).bits != goal->crate.bits))
            return false;
    }
    return true;
}

static void late_tick(RnComponent *component) {
    Goal *self = (Goal *)component;
    RnHandle crate = find_crate(self);
    if (crate.bits == self->crate.bits)
        return;
    if (is_full(self))
        rn_component_emit(component, EMPTIED, RN_VALUES(RN_OBJECT(self->crate)));
    self->crate = crate;
    if (!is_full(self))
        return;
    rn_component_emit(component, FILLED, RN_VALUES(RN_OBJECT(crate)));
    if (count_empty(self) == 0 && is_solved(self))
        rn_component_emit(component, SOLVED, NULL);
}

static void is_filled(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(is_full(self));
}

static RnValue get_remaining(void *holder) {
    const Goal *self = holder;
    rn_heap_charge(rn_component_heap(&self->base), self->base.type->instances->len);
    return RN_NUMBER(count_empty(self));
}

#define CRATE(help) \
    { "crate", N_("Crate"), help, &rn_type_object }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"group", N_("Group"), N_("If it names one, only crates of this group fill it."), &rn_type_text,
      .hint = RN_HINT_GROUP},
     .offset = offsetof(Goal, group)},
    {CRATE(N_("The one that is on it, or none.")), .offset = offsetof(Goal, crate), .output = true},
    {{"remaining", N_("Goals Left"), N_("How many of the scene’s goals have no crate."), &rn_type_number},
     .output = true,
     .get = get_remaining},
    {{0}},
};

const RnDescriptor rn_grid_goal_component = {
    .id = "gridGoal",
    .label = N_("Grid Goal"),
    .help = N_("A cell that a Pushable is to be pushed onto."),
    .category = N_("Level"),
    .icon = "find-location-symbolic",
    .fields = fields,
    .members = (const RnMember[]){{"isFilled", N_("Is Filled"), N_("Whether a crate is on it."), "sokoban",
                                   RN_MEMBER_CONDITION, .act = is_filled},
                                  {0}},
    .events =
        (const RnEvent[]){
            [FILLED] = {"filled", N_("Filled"), N_("A crate has come onto it."), "sokoban", RN_PARAMETERS(CRATE(NULL))},
            [EMPTIED] = {"emptied", N_("Emptied"), N_("Its crate has left it."), "sokoban", RN_PARAMETERS(CRATE(NULL))},
            [SOLVED] = {"solved", N_("Solved"), N_("It was the last of the scene’s goals to be filled."),
                        "sokoban win"},
            {0}},
    .size = sizeof(Goal),
    .hooks = &(const RnComponentHooks){.late_tick = late_tick},
};

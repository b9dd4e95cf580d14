#include "runtime/components/control/controller-members.h"

typedef struct {
    RnController core;
    bool goes_vertically, flips_sprite;
} SideScroller;

static void tick(RnComponent *component) {
    SideScroller *self = (SideScroller *)component;
    RnWish wish =
        self->goes_vertically ? rn_controller_take_wish(&self->core) : rn_controller_take_level_wish(&self->core);
    rn_controller_accelerate(&self->core, wish);
    rn_controller_move(&self->core);
    rn_controller_announce(&self->core, wish);
    if (self->flips_sprite)
        rn_controller_flip_sprite(&self->core, wish);
}

static const RnField fields[] = {
    RN_CONTROLLER_FIELDS,
    {{"sideScrollerVertical", N_("Up and Down Too"), N_("Without this it goes only left and right."), &rn_type_bool},
     .offset = offsetof(SideScroller, goes_vertically)},
    RN_CONTROLLER_FLIP_FIELD(SideScroller),
    {{0}},
};

const RnDescriptor rn_side_scroller_controller_component = {
    .id = "sideScrollerController",
    .label = N_("Side-Scroller Controller"),
    .help = N_("Moves an object left and right with no gravity, as a paddle or a ship moves."),
    .category = N_("Control"),
    .icon = "input-gaming-symbolic",
    .fields = fields,
    .members = (const RnMember[]){RN_CONTROLLER_MEMBERS, {0}},
    .events = (const RnEvent[]){RN_CONTROLLER_EVENTS, {0}},
    .size = sizeof(SideScroller),
    .hooks =
        &(const RnComponentHooks){
            .changed = rn_controller_changed, .tick = tick, .hash = rn_controller_hash, RN_CONTROLLER_HOOKS},
};

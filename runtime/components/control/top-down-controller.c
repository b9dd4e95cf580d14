#include "runtime/components/control/dash.h"

enum {
    NO_TURNING,
    INSTANT,
    SMOOTH
};

enum {
    ROTATE,
    FLIP
};

typedef struct {
    union {
        RnDasher dasher;
        RnController core;
    };
    bool allows_diagonal, orients_sprite;
    int turning, sprite_facing;
    double turn_speed;
    double angle; /* That it is turning to. */
    bool is_turning;
} TopDown;

/* It keeps to the axis that it is on while that leads anywhere, or a trip would zigzag. */
static RnWish keep_to_axis(TopDown *self, RnWish wish) {
    RnVec2 way = wish.direction;
    bool is_across = fabs(way.x) >= fabs(way.y), is_trip = isfinite(wish.distance);
    bool was_across = self->core.facing % 4 == 0;
    if (is_trip && self->core.moving && fabs(was_across ? way.x : way.y) * wish.distance > 1)
        is_across = was_across;
    if (!rn_vec2_is_zero(way))
        *(is_across ? &self->core.velocity.y : &self->core.velocity.x) = 0;
    double part = is_across ? way.x : way.y, length = copysign(rn_vec2_length(way), part);
    return (RnWish){is_across ? (RnVec2){length, 0} : (RnVec2){0, length},
                    is_trip ? wish.distance * fabs(part) : INFINITY};
}

static void orient(TopDown *self, RnVec2 direction) {
    RnObject *object = self->core.base.object;
    int facing = self->core.facing;
    bool is_driven = !rn_vec2_is_zero(direction);
    /* While it stands still, its rotation is the designer's to change. */
    if (is_driven || facing != self->core.shown_facing) {
        self->angle = is_driven ? atan2(direction.y, direction.x) * 180 / G_PI : 45 * facing;
        self->is_turning = self->turning != NO_TURNING;
    }
    self->core.shown_facing = facing;
    if (!self->is_turning)
        return;
    double rotation = rn_object_world_rotation(object), turn = remainder(self->angle - rotation, 360);
    double most = self->turning == SMOOTH ? self->turn_speed / RN_TICKS_PER_SECOND : 360;
    if (fabs(turn) > 1e-9)
        rn_object_set_world_rotation(object, remainder(rotation + CLAMP(turn, -most, most), 360));
    self->is_turning = fabs(turn) > most;
}

static void tick(RnComponent *component) {
    TopDown *self = (TopDown *)component;
    RnWish wish = rn_controller_take_wish(&self->core);
    if (!self->allows_diagonal)
        wish = keep_to_axis(self, wish);
    RnVec2 way = rn_vec2_is_zero(wish.direction) ? rn_controller_facing_direction(&self->core) : wish.direction;
    if (!rn_dash_tick(&self->dasher, way, true))
        rn_controller_accelerate(&self->core, wish);
    rn_controller_move(&self->core);
    rn_controller_announce(&self->core, wish);
    if (self->orients_sprite && self->sprite_facing == FLIP)
        rn_controller_flip_sprite(&self->core, wish);
    else if (self->orients_sprite)
        orient(self, wish.direction);
}

static const RnField fields[] = {
    RN_CONTROLLER_FIELDS,
    {{"allowDiagonal", N_("Allow Diagonals"), N_("Without this it goes only across, up and down."), &rn_type_bool,
      .default_number = true},
     .offset = offsetof(TopDown, allows_diagonal)},
    {{"rotateSprite", N_("Face Movement"), N_("Turns or flips it to face the way that it goes."), &rn_type_bool},
     N_("Facing"),
     offsetof(TopDown, orients_sprite)},
    {{"spriteFacing", N_("Face By"), N_("Rotating suits art seen from above, and flipping art seen from the side."),
      &rn_type_text, .choices = RN_CHOICES("rotate", "flipX")},
     N_("Facing"),
     offsetof(TopDown, sprite_facing)},
    {{"turning", N_("Turning"), N_("How it rotates to face its movement."), &rn_type_text,
      .choices = RN_CHOICES("none", "instant", "smooth")},
     N_("Facing"),
     offsetof(TopDown, turning)},
    {{"turnSpeed", N_("Turn Speed"), N_("How fast smooth turning is."), &rn_type_number, RN_UNIT_DEGREES_PER_SECOND,
      .maximum = INFINITY, .default_number = 540},
     N_("Facing"),
     offsetof(TopDown, turn_speed)},
    RN_DASH_FIELDS,
    {{0}},
};

const RnDescriptor rn_top_down_controller_component = {
    .id = "topDownController",
    .label = N_("Top-Down Controller"),
    .help = N_("Moves an object in every direction, by the keys, by graphs or by an AI Mover."),
    .category = N_("Control"),
    .icon = "input-gaming-symbolic",
    .fields = fields,
    .members = (const RnMember[]){RN_CONTROLLER_MEMBERS, RN_DASH_MEMBER, {0}},
    .events = (const RnEvent[]){RN_CONTROLLER_EVENTS, RN_DASH_EVENT, {0}},
    .cautions = RN_CAUTIONS({N_("It will not rotate until Turning is set."),
                             "{\"rotateSprite\": true, \"spriteFacing\": \"rotate\", \"turning\": \"none\"}"}),
    .size = sizeof(TopDown),
    .hooks =
        &(const RnComponentHooks){.changed = rn_dash_changed, .tick = tick, .hash = rn_dash_hash, RN_CONTROLLER_HOOKS},
};

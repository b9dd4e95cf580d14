#include "runtime/components/control/character.h"
#include "runtime/world/state.h"

#define FALL_ACCELERATION 1800.0

enum {
    FALL_TICKS = 24
};

enum {
    CRUMBLED,
    RESTORED
};

typedef enum {
    WHOLE,
    SHAKING,
    GONE,
} Stage;

typedef struct {
    RnComponent base;
    double delay, respawn;
    Stage stage;
    gint64 since;
    RnVec2 shift; /* From where it belongs. Keeping this, and not its place, lets something else move it too. */
    bool was_visible;
} Crumble;

static void shift_to(Crumble *self, RnVec2 shift) {
    RnObject *object = self->base.object;
    if (shift.x != self->shift.x || shift.y != self->shift.y)
        rn_object_set_world_position(
            object, rn_vec2_add(rn_object_world_position(object), rn_vec2_subtract(shift, self->shift)));
    self->shift = shift;
}

static void enter(Crumble *self, Stage stage) {
    self->stage = stage;
    self->since = rn_component_now(&self->base);
}

static void bumped(RnComponent *component, RnObject *character, RnVec2 normal) {
    Crumble *self = (Crumble *)component;
    if (self->stage == WHOLE && normal.y < -0.5)
        enter(self, SHAKING);
}

static bool is_in_the_way(const RnComponent *component, RnBounds bounds) {
    const RnObject *object = component->object;
    return component->active &&
           rn_bounds_meet(rn_bounds_around(rn_object_world_position(object), rn_object_half_size(object)), bounds);
}

static void note_loose(const RnSolid *solid, void *is_crowded) {
    *(bool *)is_crowded |= solid->is_loose;
}

static bool has_room(const Crumble *self) {
    RnObject *object = self->base.object;
    RnBounds bounds =
        rn_bounds_grow(rn_bounds_around(rn_object_world_position(object), rn_object_half_size(object)), -1);
    const GPtrArray *types = object->world->components.types;
    bool is_crowded = false;
    for (unsigned i = 0; i < types->len; i++) {
        const RnComponentType *type = types->pdata[i];
        for (unsigned j = 0; type->hooks->is_character && j < type->instances->len && !is_crowded; j++)
            is_crowded = is_in_the_way(type->instances->pdata[j], bounds);
    }
    rn_solids_visit(rn_world_solids(object->world, false), bounds, &(RnSolidFilter){{object}}, note_loose, &is_crowded);
    return !is_crowded;
}

static void shake(Crumble *self, gint64 ticks) {
    RnObject *object = self->base.object;
    bool is_over = ticks >= rn_ticks_from_seconds(self->delay);
    shift_to(self, (RnVec2){is_over ? 0 : ticks % 4 < 2 ? 1 : -1, 0});
    if (!is_over)
        return;
    enter(self, GONE);
    self->was_visible = object->own.visible;
    rn_object_set_done(object, true);
    rn_component_emit(&self->base, CRUMBLED, NULL);
}

static void fall(Crumble *self, gint64 ticks) {
    RnObject *object = self->base.object;
    gint64 return_tick = self->respawn > 0 ? MAX(rn_ticks_from_seconds(self->respawn), 1) : G_MAXINT64;
    double seconds = (double)ticks * RN_STEP_SECONDS;
    bool is_falling = ticks < MIN(FALL_TICKS, return_tick);
    shift_to(self, (RnVec2){0, is_falling ? FALL_ACCELERATION * seconds * seconds / 2 : 0});
    object->own.visible = is_falling && self->was_visible;
    if (ticks < return_tick || !has_room(self))
        return;
    enter(self, WHOLE);
    object->own.visible = self->was_visible;
    rn_object_set_done(object, false);
    rn_component_emit(&self->base, RESTORED, NULL);
}

static void tick(RnComponent *component) {
    Crumble *self = (Crumble *)component;
    if (self->stage != WHOLE)
        (self->stage == SHAKING ? shake : fall)(self, rn_component_now(component) - self->since);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Crumble *self = (const Crumble *)component;
    return rn_hash_mix(rn_hash_mix(hash, self->stage), self->since);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"delay", N_("Delay"), N_("How long it shakes before it falls."), &rn_type_number, RN_UNIT_SECONDS,
      .maximum = INFINITY, .default_number = 0.5},
     .offset = offsetof(Crumble, delay)},
    {{"respawn", N_("Respawn"), N_("How long until it comes back, once nobody is in the way. With 0 it never does."),
      &rn_type_number, RN_UNIT_SECONDS, .maximum = INFINITY, .default_number = 3},
     .offset = offsetof(Crumble, respawn)},
    {{0}},
};

const RnDescriptor rn_crumble_component = {
    .id = "crumble",
    .label = N_("Crumble"),
    .help = N_("Shakes when a character stands on it, falls away, and comes back."),
    .category = N_("Level"),
    .icon = "go-down-symbolic",
    .fields = fields,
    .events = (const RnEvent[]){[CRUMBLED] = {"crumbled", N_("Crumbled"), N_("It has given way.")},
                                [RESTORED] = {"restored", N_("Restored"), N_("It is back in its place.")},
                                {0}},
    .cautions =
        RN_CAUTIONS({N_("It needs a collider or a shape to be stood on."), NULL, RN_CHOICES("collider2d", "shape2d")}),
    .size = sizeof(Crumble),
    .hooks = &(const RnComponentHooks){.tick = tick, .bumped = bumped, .hash = hash_state},
};

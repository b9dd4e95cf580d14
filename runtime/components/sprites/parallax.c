#include "runtime/components/sprites/parallax.h"

#include "runtime/input/devices.h"
#include "runtime/world/state.h"

enum {
    MOST_COPIES = 4096 /* For one camera. */
};

typedef struct {
    RnComponent base;
    RnVec2 factor, speed;
    bool repeats_x, repeats_y;
    RnVec2 drift;
} Parallax;

extern const RnDescriptor rn_parallax_component;

static void tick(RnComponent *component) {
    Parallax *self = (Parallax *)component;
    self->drift = rn_vec2_add(self->drift, rn_vec2_scale(self->speed, RN_STEP_SECONDS));
}

/* A row or column of copies. */
typedef struct {
    double first;
    unsigned count;
} Run;

/* If it takes more than `most` to cover what is seen, those in the middle are kept. */
static Run cover(double start, double size, double period, double low, double high, unsigned most) {
    double first = ceil((low - fmax(start, start + size)) / period),
           last = floor((high - fmin(start, start + size)) / period);
    double count = last - first + 1;
    if (!isfinite(count))
        return (Run){start, 1};
    return (Run){start + (first + floor(fmax(count - most, 0) / 2)) * period, (unsigned)CLAMP(count, 0, most)};
}

static void add_copies(const Parallax *self, RnDisplayList *list, RnItem item, RnVec2 period, RnBounds sight) {
    const unsigned most = self->repeats_x && self->repeats_y ? (unsigned)sqrt(MOST_COPIES) : MOST_COPIES;
    Run across = {item.corner.x, 1}, down = {item.corner.y, 1};
    if (self->repeats_x)
        across = cover(item.corner.x, item.size.x, period.x, sight.low.x, sight.high.x, most);
    if (self->repeats_y)
        down = cover(item.corner.y, item.size.y, period.y, sight.low.y, sight.high.y, most);
    item.image.abuts = self->repeats_x || self->repeats_y;
    for (unsigned row = 0; row < down.count; row++) {
        for (unsigned column = 0; column < across.count; column++) {
            item.corner = (RnVec2){across.first + column * period.x, down.first + row * period.y};
            rn_display_list_add(list, &item);
        }
    }
}

/* How far it has followed a camera that has left the middle of the stage. */
static RnVec2 follow(const Parallax *self, const RnShot *shot) {
    const RnWorld *world = self->base.object->world;
    RnVec2 center = rn_shot_project(shot, world->scene.size, world->input->window_size).center;
    RnVec2 away = rn_vec2_subtract(center, rn_vec2_scale(world->scene.size, 0.5));
    return (RnVec2){away.x * (1 - self->factor.x), away.y * (1 - self->factor.y)};
}

bool rn_parallax_add(const RnObject *object, RnDisplayList *list, const RnItem *item, RnVec2 period, double blend) {
    const Parallax *self = rn_object_get_active(object, &rn_parallax_component);
    if (!self)
        return false;
    cairo_matrix_t inwards = rn_display_list_placement(list)->transform;
    if (cairo_matrix_invert(&inwards) != CAIRO_STATUS_SUCCESS)
        return false;
    const RnVec2 drift = rn_vec2_subtract(self->drift, rn_vec2_scale(self->speed, (1 - blend) / RN_TICKS_PER_SECOND));
    for (RnBounds sight; rn_display_list_next_sight(list, &sight);) {
        const RnShot *shot = rn_display_list_sighted_shot(list);
        RnVec2 shift = shot ? rn_vec2_add(drift, follow(self, shot)) : drift;
        /* With no camera to go by, as in the editor, it covers the stage and its own box. */
        if (!shot)
            sight = rn_bounds_grow(
                rn_bounds_join(rn_bounds_transform((RnBounds){.high = object->world->scene.size}, &inwards),
                               rn_bounds_around((RnVec2){0}, rn_vec2_scale(period, 0.5))),
                -0.5);
        cairo_matrix_transform_distance(&inwards, &shift.x, &shift.y);
        RnItem moved = *item;
        moved.corner = rn_vec2_add(item->corner, shift);
        add_copies(self, list, moved, period, sight);
    }
    return true;
}

#define FACTOR(initial) &rn_type_number, RN_UNIT_TIMES, .minimum = -100, .maximum = 100, .default_number = (initial)
#define SPEED &rn_type_number, RN_UNIT_PIXELS_PER_SECOND, .minimum = -1e6, .maximum = 1e6

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"factorX", N_("Factor X"), N_("0 stays on the screen, 1 moves with the world, and between those looks far away."),
      FACTOR(0.5)},
     .offset = offsetof(Parallax, factor.x)},
    {{"factorY", N_("Factor Y"), N_("The same, up and down."), FACTOR(0.5)}, .offset = offsetof(Parallax, factor.y)},
    {{"repeatX", N_("Repeat X"), N_("It goes on for ever to the left and right."), &rn_type_bool,
      .default_number = true},
     .offset = offsetof(Parallax, repeats_x)},
    {{"repeatY", N_("Repeat Y"), N_("It goes on for ever up and down."), &rn_type_bool},
     .offset = offsetof(Parallax, repeats_y)},
    {{"scrollSpeedX", N_("Scroll Speed X"), N_("How fast it drifts to the right by itself."), SPEED},
     .offset = offsetof(Parallax, speed.x)},
    {{"scrollSpeedY", N_("Scroll Speed Y"), N_("How fast it drifts down by itself."), SPEED},
     .offset = offsetof(Parallax, speed.y)},
    {{0}},
};

const RnDescriptor rn_parallax_component = {
    .id = "parallax",
    .label = N_("Parallax"),
    .help = N_("Makes the object’s sprite a backdrop that repeats, and passes more slowly than the world."),
    .category = N_("Rendering"),
    .icon = "preferences-desktop-wallpaper-symbolic",
    .reach = RN_REACH_ALL,
    .fields = fields,
    .requirements = (const RnRequirement[]){{"spriteRenderer"}, {0}},
    .size = sizeof(Parallax),
    .hooks = &(const RnComponentHooks){.tick = tick},
};

#include "runtime/render/items.h"
#include "runtime/world/component.h"

enum {
    MOST_MARKS = 64, /* A longer trail takes them less often than every tick. */
    SHADES = 64,     /* A stretch has one opacity, so the fade is cut into about this many. */
    MOST_POINTS = MOST_MARKS + SHADES + 2,
};

/* Marks that are nearer than this give no direction worth following. */
#define LEAST_STEP 0.5

/* Where it was. */
typedef struct {
    RnVec2 at;
    double tick;
} Mark;

typedef struct {
    RnComponent base;
    double width, lifetime, render_order;
    RnColor color;
    int blend;              /* RnBlend. */
    Mark marks[MOST_MARKS]; /* A ring. */
    unsigned newest, count;
} Trail;

static Mark mark_at(const Trail *self, unsigned age) {
    return self->marks[(self->newest + MOST_MARKS - age) % MOST_MARKS];
}

static RnVec2 origin_of(const RnPlacement *placement) {
    return (RnVec2){placement->transform.x0, placement->transform.y0};
}

static void take_mark(RnComponent *component) {
    Trail *self = (Trail *)component;
    const double now = (double)rn_component_now(component);
    if (self->count > 0 && now - mark_at(self, 0).tick < self->lifetime * RN_TICKS_PER_SECOND / (MOST_MARKS - 2))
        return;
    RnPlacement placement = rn_object_placement(component->object, 1);
    self->newest = (self->newest + 1) % MOST_MARKS;
    self->marks[self->newest] = (Mark){origin_of(&placement), now};
    self->count = MIN(self->count + 1, MOST_MARKS);
}

static void clear(void *self, RnCall *call) {
    ((Trail *)self)->count = 0;
}

/* It would join where it was switched off to where it is switched on again. */
static void changed(RnComponent *component) {
    if (!component->active)
        clear(component, NULL);
}

/* From the head back to the tail. Returns how many points that takes. */
static unsigned lay_out(const Trail *self, Mark head, RnRibbonPoint *points) {
    const double life = self->lifetime * RN_TICKS_PER_SECOND, now = head.tick;
    unsigned count = 0;
    points[count++] = (RnRibbonPoint){head.at, self->width, 1};
    Mark from = head;
    for (unsigned age = 0; age < self->count && now - from.tick < life; age++) {
        Mark to = mark_at(self, age);
        if (to.tick >= now)
            continue;
        if (now - to.tick > life)
            to = (Mark){rn_vec2_mix(from.at, to.at, (from.tick - now + life) / (from.tick - to.tick)), now - life};
        if (!(rn_vec2_distance(from.at, to.at) >= LEAST_STEP)) {
            from.tick = to.tick;
            continue;
        }
        const unsigned parts = (unsigned)ceil((from.tick - to.tick) / life * SHADES);
        for (unsigned part = 1; part <= parts && count < MOST_POINTS; part++) {
            double share = (double)part / parts,
                   left = fmax(1 - (now - from.tick + (from.tick - to.tick) * share) / life, 0);
            points[count++] = (RnRibbonPoint){rn_vec2_mix(from.at, to.at, share), self->width * left, left};
        }
        from = to;
    }
    return count;
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const Trail *self = (const Trail *)component;
    RnRibbonPoint points[MOST_POINTS];
    const Mark head = {origin_of(rn_display_list_placement(list)), (double)rn_component_now(component) - (1 - blend)};
    const unsigned count = lay_out(self, head, points);
    const RnItem item = {RN_ITEM_RIBBON,       self->render_order, self->color, .ribbon = {.count = count},
                         .blend = self->blend, .is_detached = true};
    void *kept = count > 1 ? rn_display_list_add_with(list, &item, count * sizeof *points) : NULL;
    if (kept)
        memcpy(kept, points, count * sizeof *points);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"width", N_("Width"), N_("How thick it is at its head. It tapers to nothing."), &rn_type_number, RN_UNIT_PIXELS,
      .maximum = 10000, .default_number = 12},
     .offset = offsetof(Trail, width)},
    {{"color", N_("Colour"), N_("That of its head. It fades to nothing."), &rn_type_color, .default_text = "#ffffff"},
     .offset = offsetof(Trail, color)},
    {{"lifetime", N_("Lifetime"), N_("How long each part of it lasts."), &rn_type_number, RN_UNIT_SECONDS,
      .minimum = 0.01, .maximum = 60, .default_number = 0.5},
     .offset = offsetof(Trail, lifetime)},
    RN_FIELD_BLEND_MODE(Trail, NULL),
    RN_FIELD_RENDER_ORDER(Trail),
    {{0}},
};

const RnDescriptor rn_trail_component = {
    .id = "trail",
    .label = N_("Trail"),
    .help = N_("Leaves a ribbon behind the object as it moves, which tapers and fades."),
    .category = N_("Rendering"),
    .icon = "rn-path-symbolic",
    .reach = RN_REACH_ALL,
    .fields = fields,
    .members =
        (const RnMember[]){{"clear", N_("Clear"), N_("Erases it, as after a teleport."), "reset", .act = clear}, {0}},
    .size = sizeof(Trail),
    .hooks = &(const RnComponentHooks){.start = take_mark, .changed = changed, .late_tick = take_mark, .draw = draw},
};
